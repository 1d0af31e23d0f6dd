#include "core/corpus/evaluation/prediction.h"

#include "core/base/limits.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

TEST(Prediction, ReadsOnlyTopLevelIdAndFirstTenWords) {
  const Prediction prediction = parsePrediction(
      R"({"words": ["a","b","c","d","e","f","g","h","i","j","k"], "id": "x",
          "model": {"id": 1, "words": ["z"]}, "scores": [null]})");
  EXPECT_EQ(prediction.id, R"("x")");
  ASSERT_EQ(prediction.candidates.size(), 10U);
  EXPECT_EQ(prediction.candidates.front().word, "a");
  EXPECT_EQ(prediction.candidates.back().word, "j");
}

TEST(Prediction, InvalidLineThrowsErrorWithCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"id": 1})", R"(has no "words")"},
      {R"({"words": "we"})", "a list of strings"},
      {R"({"words": ["we", 3]})", "a list of strings"},
      {R"({"words": [{"word": "we"}]})", "a list of strings"},
      {R"({"words": [], "words": []})", "given twice"},
      {R"([{"words": []}])", "not a JSON object"},
      {R"({"words": [], "scores": [-Infinity]})", "NaN and Infinity"},
      {"{\"words\": [\"caf\xE9\"]}", "not UTF-8"},
      {R"({"scores": )" + std::string(100, '['), "limit of 64"},
      {std::string(limits::kMaxRowBytes + 1, ' '), "limit of 8 MB"}};
  for (const auto& [line, message] : cases)
    EXPECT_THAT([&] { parsePrediction(line); }, test::throwsError(message));
}

TEST(Prediction, IdKeyIgnoresOnlyNotation) {
  EXPECT_EQ(computeIdKey("7.0"), computeIdKey("7"));
  EXPECT_EQ(computeIdKey(R"("7")"), computeIdKey("7"));
  EXPECT_NE(computeIdKey("70"), computeIdKey("7"));
  EXPECT_NE(computeIdKey(R"("7.0")"), computeIdKey(R"("7")"));
}

}  // namespace
}  // namespace anyswipe
