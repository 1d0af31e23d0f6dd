#include "core/decoder/decoder.h"

#include <limits>

#include "core/simulation/random_layout.h"
#include "core/text/letters.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using test::getEnglishLexicon;
using test::loadBuiltInLayout;
using test::simulateWordSwipe;
using test::TestDecoder;
using test::throwsError;

TEST(Decoder, DecodesLowNoiseSwipesOnRandomLayouts) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  Random random(5);
  int correctCount = 0;
  for (int layoutIndex = 0; layoutIndex < 25; ++layoutIndex) {
    testDecoder.decoder.setLayout(makeRandomLayout(U"abcdefghijklmnopqrstuvwxyz", random));
    for (const char* word : {"hello", "world", "keyboard", "question"}) {
      correctCount += testDecoder.decodeTopWord(word) == word ? 1 : 0;
    }
  }
  EXPECT_GE(correctCount, 97);
}

TEST(Decoder, ReturnsRequestedCountSortedByScore) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  for (const std::size_t count : {1, 10, 300}) {
    const auto candidates = testDecoder.decode(
        simulateWordSwipe("world", loadBuiltInLayout("qwerty")), {.count = count});
    ASSERT_EQ(candidates.size(), count);
    EXPECT_EQ(candidates[0].word, "world");
    EXPECT_TRUE(std::ranges::is_sorted(candidates, std::greater(), [](const Candidate& candidate) {
      return candidate.parts.total();
    }));
  }
}

TEST(Decoder, DecodesSwipesWithImplausiblyFastTimestamps) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  for (const char* word : {"theme", "download", "starting", "keyboard", "enter"}) {
    for (const double timeScale : {0.0, 0.001, 0.04}) {
      std::vector<Point> points = simulateWordSwipe(word, testDecoder.decoder.layout());
      for (Point& point : points) point.t *= timeScale;
      EXPECT_EQ(testDecoder.decodeTopWord(points), word) << timeScale;
    }
  }
}

TEST(Decoder, DecodesConstantSpeedPolylines) {
  for (const char* name : {"qwerty", "dvorak", "colemak", "clearflow"}) {
    const Layout layout = loadBuiltInLayout(name);
    TestDecoder testDecoder(layout, getEnglishLexicon());
    for (const std::string word : {"language", "continues", "questions", "fantastic", "pounds"}) {
      Stroke polyline;
      const KeyPath keyPath = computeKeyPath(toCodePoints(word), layout).value();
      for (const Waypoint& key : keyPath) polyline.push_back({key.position, 0});
      EXPECT_EQ(testDecoder.decodeTopWord(toPoints(polyline, layout)), word) << name;
    }
  }
}

TEST(Decoder, RejectsInvalidSwipesAndRemainsUsable) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  const auto makeDecodeCall = [&](const std::vector<Point>& points) {
    return [&testDecoder, points] { testDecoder.decodeTopWord(points); };
  };
  EXPECT_THAT(makeDecodeCall({}), throwsError("no points"));
  EXPECT_THAT(makeDecodeCall({{0.1, 0.1, 0}, {std::numeric_limits<double>::quiet_NaN(), 0.1, 9}}),
              throwsError("point 2"));
  EXPECT_THAT(makeDecodeCall({{120, 80, 0}, {300, 40, 90}}), throwsError("pixels"));
  EXPECT_THAT(makeDecodeCall(std::vector<Point>(10'001)), throwsError("limit"));
  EXPECT_EQ(testDecoder.decodeTopWord("hello"), "hello");
}

TEST(Decoder, HandlesDecreasingTimestampsAndRandomPoints) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  std::vector<Point> negatedTimes = simulateWordSwipe("hello", loadBuiltInLayout("qwerty"));
  for (Point& point : negatedTimes) point.t = -point.t;
  EXPECT_EQ(testDecoder.decodeTopWord(negatedTimes), "hello");

  Random random(2);
  for (const int count : {1, 2, 50, 10'000}) {
    std::vector<Point> randomPoints;
    randomPoints.reserve(count);
    for (int i = 0; i < count; ++i) {
      randomPoints.push_back({random.uniform(-0.5F, 1.5F), random.uniform(-0.5F, 1.5F), 16.0 * i});
    }
    const auto candidates = testDecoder.decode(randomPoints);
    ASSERT_FALSE(candidates.empty()) << count;
    for (const Candidate& candidate : candidates)
      EXPECT_TRUE(std::isfinite(candidate.parts.total())) << count;
  }
}

TEST(Decoder, FinishRejectsMissingPrepareAndWrongOutputSize) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  const std::vector<float> output(5);
  EXPECT_THAT([&] { testDecoder.decoder.finish(output); },
              throwsError("no swipe has been prepared"));
  testDecoder.decoder.prepare(simulateWordSwipe("hello", loadBuiltInLayout("qwerty")));
  EXPECT_THAT([&] { testDecoder.decoder.finish(output); }, throwsError("has 5 values"));
}

TEST(Decoder, ContextDisambiguatesWordsWithTheSamePath) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  testDecoder.decoder.setContextModel(
      loadContextModel(test::getSourceDirectory() / "models/languages/en.context"));
  EXPECT_EQ(testDecoder.decodeTopWord("to", {.context = "I want"}), "to");
  EXPECT_EQ(testDecoder.decodeTopWord("to", {.context = "I love you"}), "too");
  EXPECT_EQ(testDecoder.decodeTopWord("to", {.context = "that is way"}), "too");
}

TEST(Decoder, ProfileRestoresLearnedWordsAndPairs) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  EXPECT_NE(testDecoder.decodeTopWord("zorblax"), "zorblax");
  testDecoder.decoder.learn("zorblax", "");
  EXPECT_EQ(testDecoder.decodeTopWord("zorblax"), "zorblax");

  TestDecoder restored(loadBuiltInLayout("qwerty"),
                       test::makeTestLexicon({{"bet", 130}, {"beet", 125}}));
  restored.decoder.loadProfile(testDecoder.decoder.saveProfile());
  EXPECT_EQ(restored.decodeTopWord("zorblax"), "zorblax");
  for (int i = 0; i < 5; ++i) {
    restored.decoder.learn("beet", "sugar");
    restored.decoder.learn("bet", "safe");
  }
  EXPECT_EQ(restored.decodeTopWord("bet", {.context = "safe"}), "bet");
  const auto computeBeetMinusBetScore = [&](const char* context) {
    float difference = 0;
    for (const auto& candidate :
         restored.decode(simulateWordSwipe("bet", restored.decoder.layout()), {context})) {
      difference += candidate.word == "beet"  ? candidate.parts.total()
                    : candidate.word == "bet" ? -candidate.parts.total()
                                              : 0;
    }
    return difference;
  };
  EXPECT_GT(computeBeetMinusBetScore("sugar"), computeBeetMinusBetScore("safe") + 2);

  restored.decoder.clearProfile();
  EXPECT_NE(restored.decodeTopWord("zorblax"), "zorblax");
}

TEST(Decoder, LearnedTouchOffsetImprovesAccuracy) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  const auto makeShiftedSwipe = [&](const char* word, int seed) {
    std::vector<Point> points = simulateWordSwipe(word, testDecoder.decoder.layout(), {}, seed);
    for (Point& point : points) point.x -= 0.055;
    return points;
  };
  const auto countCorrect = [&] {
    int count = 0;
    for (int seed = 0; seed < 10; ++seed) {
      for (const char* word : {"on", "of", "pit", "for", "his"}) {
        count += testDecoder.decodeTopWord(makeShiftedSwipe(word, seed)) == word ? 1 : 0;
      }
    }
    return count;
  };
  const int initialCorrectCount = countCorrect();
  for (int seed = 0; seed < 60; ++seed)
    testDecoder.decoder.learn("water", "", makeShiftedSwipe("water", seed));
  EXPECT_GE(countCorrect(), initialCorrectCount + 5);
}

}  // namespace
}  // namespace anyswipe
