#include "collector/upload/upload.h"

#include "collector/base/crypto.h"
#include "collector/study/study.h"
#include "collector/upload/donor_words.h"
#include "collector/upload/json_with_points.h"
#include "collector/upload/plausibility.h"
#include "core/corpus/distance.h"
#include "core/corpus/row.h"
#include "core/layout/layout_json.h"
#include "native/files.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

std::string getPromptSetVersion() { return std::string(64, 'a'); }

Json makeSwipeJson(std::string_view key, std::string_view letters) {
  Json data = Json::array();
  for (const auto& [x, y, t] : simulateWordSwipe(letters, loadBuiltInLayout("qwerty")))
    data.push_back({{"x", x}, {"y", y}, {"t", 1.8e12 + t}});
  return {{"key", key},
          {"prompt", {{"set", getPromptSetVersion()}, {"items", {0U}}}},
          {"word_idx", 1U},
          {"timestamp", 1.8e12},
          {"orientation", "portrait-primary"},
          {"data", data}};
}

Json makeBodyJson() {
  Json body = Json::parse(
      R"({"version": 1, "session": {"key": "session-1", "language": "en", "pointer": "touch",
    "screen": "phone", "sampling_hz": 117.3, "board": {"width": 393.4, "height": 164, "position": "full"},
    "answers": {"hand": "left", "name": "mine"}}})");
  body["session"]["consent"] = std::string(64, 'c');
  body["session"]["layout"] = Json::parse(writeLayoutJson(loadBuiltInLayout("qwerty")));
  body["swipes"] = Json::array({makeSwipeJson("swipe-one", "world")});
  return body;
}

Upload parseBody(const Json& body) {
  const auto set =
      std::make_shared<const PromptSet>(PromptSet{true, "en", "", "", {"Hello world, 42"}});
  const auto [root, pointLists] = parseJsonWithPoints(body.dump(), "the body");
  return readUpload(
      root, pointLists,
      [&](const std::string& version) {
        return version == getPromptSetVersion() || version == kDonorWordSetVersion ? set : nullptr;
      },
      nativeUnicode());
}

TEST(Upload, DerivesTheWordFromThePromptAndRoundsSessionFields) {
  Json body = makeBodyJson();
  body["swipes"][0]["word"] = "forged";
  body["session"]["layout"]["function_keys"][0]["action"] = "my name";
  const auto [session, swipes, rejectedSwipes, trials] = parseBody(body);
  EXPECT_EQ(swipes.at(0).word, "world,");
  EXPECT_EQ(swipes[0].sentence, "Hello world, 42");
  EXPECT_LT(swipes[0].distance, 30);
  EXPECT_FALSE(swipes[0].isImpossible);
  EXPECT_EQ(session.samplingHz, 120);
  EXPECT_EQ(session.boardWidth, 390);
  EXPECT_EQ(session.answers.size(), 1);
  EXPECT_THAT(writeLayoutJson(session.layout),
              testing::Not(testing::ContainsRegex("QWERTY|Sholes|my name")));
}

Json makeDonorWordsBody(const Json& words, const std::string& language = "sw") {
  Json body = makeBodyJson();
  body["session"]["language"] = language;
  body["swipes"][0]["prompt"] = {{"set", kDonorWordSetVersion}, {"words", words}};
  return body;
}

TEST(Upload, AcceptsOnlyPlainWordsFromADonorsList) {
  const Upload upload = parseBody(makeDonorWordsBody({"ng'ombe", "world"}));
  EXPECT_EQ(upload.swipes.at(0).word, "world");
  EXPECT_EQ(upload.swipes[0].sentence, "ng'ombe world");
  for (const Json& word : {Json("jo@example.org"), Json("New York"), Json("pin1234"), Json(""),
                           Json(7), Json(std::string(65, 'a'))}) {
    EXPECT_EQ(parseBody(makeDonorWordsBody({word, "world"})).rejectedSwipes.size(), 1) << word;
  }
  EXPECT_EQ(parseBody(makeDonorWordsBody({"a", "world"}, "my-name")).rejectedSwipes.size(), 1);
}

TEST(Upload, DonorWordSetIsNamedByItsHash) {
  EXPECT_EQ(collector::sha256Hex(kDonorWordSet), kDonorWordSetVersion);
  EXPECT_TRUE(readPromptSet(kDonorWordSet).items.empty());
}

TEST(Upload, DonorWordsNeedAConsentThatAllowsThem) {
  const Upload upload = parseBody(makeDonorWordsBody({"habari", "world"}));
  EXPECT_FALSE(collector::ConsentScope(Json::object()).covers(upload));
  EXPECT_TRUE(collector::ConsentScope(Json{{"donor_words", kDonorWordSetVersion}}).covers(upload));
}

TEST(Upload, KeepsASwipeThatIsFarFromItsWord) {
  Json body = makeBodyJson();
  body["swipes"][0] = makeSwipeJson("swipe-one", "maze");
  EXPECT_GT(parseBody(body).swipes.at(0).distance, kOutlierDistance);
}

TEST(Upload, RejectsOnlyTheInvalidSwipe) {
  const std::vector<std::tuple<const char*, Json, const char*>> invalidFields{
      {"/word_idx", 2U, "bad_prompt"},
      {"/word_idx", 3U, "bad_prompt"},
      {"/word_idx", -1, "bad_prompt"},
      {"/prompt/set", std::string(64, 'b'), "bad_prompt"},
      {"/prompt/items/0", 1U, "bad_prompt"},
      {"/data", Json::array(), "bad_swipe"},
      {"/data", 0U, "bad_swipe"},
      {"/data/1/x", "0.5", "bad_swipe"},
      {"/data/1/t", 5, "bad_swipe"},
      {"/orientation", "<b>", "bad_swipe"},
      {"/key", 7, "bad_swipe"},
      {"", nullptr, "bad_swipe"}};
  for (const auto& [pointer, value, error] : invalidFields) {
    Json body = makeBodyJson();
    body["swipes"].push_back(makeSwipeJson("swipe-two", "world"));
    body["swipes"][0][Json::json_pointer(pointer)] = value;
    const Upload upload = parseBody(body);
    ASSERT_EQ(upload.rejectedSwipes.size(), 1) << pointer;
    EXPECT_EQ(upload.rejectedSwipes[0].errorCode, error) << pointer;
    EXPECT_EQ(upload.swipes.at(0).key, "swipe-two");
  }
}

TEST(Upload, RejectsAnInvalidSession) {
  for (const char* pointer : {"/version", "/session", "/session/pointer", "/session/layout",
                              "/session/answers/hand", "/swipes"}) {
    Json body = makeBodyJson();
    body[Json::json_pointer(pointer)] = 2;
    EXPECT_THROW(parseBody(body), Error) << pointer;
  }
}

TEST(Distance, LetsARepeatedLetterBeSwipedOnEitherKey) {
  const Layout split = makeGridLayout({U"ag   b", U"     g"});
  const std::vector<Point> toFarKey{{0.083, 0.25, 0}, {0.917, 0.75, 400}};
  EXPECT_LT(computeSwipeDistance(toFarKey, "ag", split, nativeUnicode()), 2);
  EXPECT_EQ(computeSwipeDistance(toFarKey, "ax", split, nativeUnicode()), kUnscoredDistance);
}

TEST(Distance, FoldsCapitalIByThePromptLanguage) {
  const Layout turkish = loadBuiltInLayout("turkish");
  const std::vector<Point> points = simulateWordSwipe("ıl", turkish);
  EXPECT_EQ(computeSwipeDistance(points, "Il", turkish, nativeUnicode(), "tr"),
            computeSwipeDistance(points, "ıl", turkish, nativeUnicode()));
  EXPECT_EQ(computeSwipeDistance(points, "Il", turkish, nativeUnicode(), "en"),
            computeSwipeDistance(points, "il", turkish, nativeUnicode()));
}

TEST(Plausibility, DetectsScriptedSpeedAndReplays) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  const std::vector<Point> points = simulateWordSwipe("hello", qwerty);
  std::vector<Point> accelerated = points;
  for (Point& point : accelerated) point = {point.x + 0.03125, point.y, point.t / 50};
  EXPECT_TRUE(isImpossible(accelerated, qwerty));
  EXPECT_EQ(computeFingerprint(accelerated), computeFingerprint(points));
  EXPECT_NE(computeFingerprint(simulateWordSwipe("hello", qwerty, {}, 2)),
            computeFingerprint(points));
  EXPECT_FALSE(computeFingerprint(std::span(points).first(1)));
}

TEST(Plausibility, AcceptsFrozenTimestamps) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  const std::vector<Point> points = simulateWordSwipe("people", qwerty);
  const std::size_t count = points.size();
  for (const std::size_t begin : {0UZ, 1UZ, 3UZ, count / 2}) {
    for (const std::size_t end : {count - 4, count - 1, count}) {
      for (const double age : {0, 50, 5000}) {
        std::vector<Point> frozen = points;
        for (std::size_t i = begin; i < end; ++i) frozen[i].t = points[begin].t - age;
        EXPECT_FALSE(isImpossible(frozen, qwerty)) << begin << ' ' << end << ' ' << age;
      }
    }
  }
  std::vector<Point> alternating = points;
  for (std::size_t i = 1; i < count; i += 2) alternating[i].t = i < count / 2 ? -900 : 40;
  EXPECT_FALSE(isImpossible(alternating, qwerty));
}

TEST(Plausibility, RejectsRoundedScriptTimesAndReversedTime) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  std::vector<Point> rounded = simulateWordSwipe("people", qwerty);
  std::vector<Point> reversed = rounded;
  for (Point& point : rounded) point.t = std::round(point.t / 50);
  for (Point& point : reversed) point.t = -point.t;
  EXPECT_TRUE(isImpossible(rounded, qwerty));
  EXPECT_TRUE(isImpossible(reversed, qwerty));
}

TEST(Plausibility, AcceptsRealSwipes) {
  SKIP_WITHOUT_DATA();
  const Layout qwerty = loadBuiltInLayout("qwerty");
  InputFile file(getTestDataDirectory() / "how-we-swipe/dev-phrases.jsonl.gz");
  std::vector<double> distances;
  std::multiset<std::int64_t> fingerprints;
  for (std::string line; file.readLine(line);) {
    const Row row = parseSingleFingerRow(line);
    distances.push_back(computeSwipeDistance(row.points, row.word, qwerty, nativeUnicode()));
    EXPECT_FALSE(isImpossible(row.points, qwerty)) << row.id;
    if (const auto fingerprint = computeFingerprint(row.points)) {
      EXPECT_EQ(fingerprints.count(*fingerprints.insert(*fingerprint)), 1) << row.id;
    }
  }
  std::ranges::sort(distances);
  EXPECT_LT(distances[distances.size() * 99 / 100], kOutlierDistance);
  EXPECT_THAT(distances[distances.size() / 2], testing::AllOf(testing::Gt(15), testing::Lt(60)));
}

}  // namespace
}  // namespace anyswipe::test
