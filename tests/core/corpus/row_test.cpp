#include "core/corpus/row.h"

#include <fmt/format.h>

#include "core/base/json.h"
#include "native/files.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using testing::HasSubstr;

TEST(Row, ReadsFieldsAndPointsInAnyOrder) {
  const Row row = parseSingleFingerRow(
      R"({"data": [{"y": 0.5, "t": 1700000000123, "pressure": {"x": 9}, "x": 1}],
      "extra": {"id": 1, "data": [2]}, "id": "a\"b", "session": 7, "word": "Ça,", "layout": null,
      "language": "fr"})");
  EXPECT_EQ(row.error, "");
  EXPECT_EQ(row.id, R"("a\"b")");
  EXPECT_EQ(row.session, "7");
  EXPECT_EQ(row.word, "Ça,");
  EXPECT_EQ(row.layout, "");
  EXPECT_EQ(row.language, "fr");
  EXPECT_THAT(row.points, testing::ElementsAre(testing::FieldsAre(1, 0.5, 1700000000123.0)));
}

TEST(Row, ContextStopsBeforeTheSwipedWord) {
  const auto getContext = [](std::string_view index) {
    const Row row = parseSingleFingerRow(
        fmt::format(R"({{"sentence": " see  you soon", "word_idx": {}}})", index));
    return std::string(row.context().value_or("none"));
  };
  EXPECT_EQ(getContext("0"), " ");
  EXPECT_EQ(getContext("2"), " see  you ");
  EXPECT_EQ(getContext("1.0"), getContext("\"1\""));
  EXPECT_EQ(getContext("99999999999999"), " see  you soon");
  EXPECT_EQ(getContext("1.5"), "none");
  EXPECT_EQ(getContext("-1"), "none");
  EXPECT_EQ(getContext("null"), "none");
}

TEST(Row, InvalidRowHasItsIdAndAnError) {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"data": {"L": [[{"t": 0, "x": 0, "y": 0}]], "R": []}, "id": 5})", "two fingers"},
      {R"({"id": 5, "data": []})", "no points"},
      {R"({"id": 5})", "no points"},
      {R"({"id": 5, "data": [[0, 0.5, 0.5]]})", "list of points"},
      {R"({"id": 5, "data": "none"})", "list of points"},
      {R"({"data": [{"x": 0, "y": 0}, {"x": null, "y": 0}], "id": 5})", "point 2 needs a number"},
      {R"({"id": 5, "data": [{"x": NaN, "y": 0}]})", "not valid JSON at byte 26, in point 1: NaN"},
      {"{\"id\": 5, \"word\": \"caf\xE9\"}", "not UTF-8"},
      {"{\"id\": 5}\r{\"id\": 6}", "CR alone"},
      {R"({"id": 5,})", "unexpected '}'"},
      {R"({"id": 5, "data": [{"x": 1e999}]})", "number overflow"},
      {R"({"id": 5, "data": [{"x": 0, "y": 0, "t": 9}, {"x": 0, "y": 0}]})", "points 1 and 2"},
      {R"({"id": 5, "data": [{"x": 0, "y": 0}], "data": [{"x": 1, "y": 1}]})", "given twice"},
      {R"({"id": 5, "data": [{"x": 0, "y")", "not valid JSON"},
      {R"({"id": 5, "deep": )" + std::string(100'000, '['), "limit of 64"},
  };
  for (const auto& [line, message] : cases) {
    EXPECT_THAT(parseSingleFingerRow(line).error, HasSubstr(message));
    EXPECT_EQ(parseSingleFingerRow(line).id, "5") << message;
  }
  EXPECT_THAT(parseSingleFingerRow("[{}]").error, HasSubstr("not a JSON object"));
}

TEST(Row, AcceptsPointsUpToTheLimit) {
  const auto parseRowWithPoints = [](std::size_t count) {
    return parseSingleFingerRow(
        Json{{"data", std::vector(count, Json{{"x", 0}, {"y", 0}})}}.dump());
  };
  EXPECT_EQ(parseRowWithPoints(10'000).error, "");
  EXPECT_THAT(parseRowWithPoints(10'001).error, HasSubstr("limit of 10000"));
}

TEST(Row, MatchesDomParserOnRealRows) {
  SKIP_WITHOUT_DATA();
  for (const auto& file :
       std::filesystem::directory_iterator(test::getTestDataDirectory() / "futo-rows")) {
    InputFile input(file);
    for (std::string line; input.readLine(line);) {
      const Row row = parseSingleFingerRow(line);
      const Json json = Json::parse(line);
      EXPECT_EQ(row.error, "");
      EXPECT_EQ(row.word, json["word"].get<std::string>());
      ASSERT_EQ(row.points.size(), json["data"].size());
      EXPECT_EQ(row.points.back().t, json["data"].back()["t"].get<double>());
    }
  }
}

}  // namespace
}  // namespace anyswipe
