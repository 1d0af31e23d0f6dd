// Tests for bugs that have been reported in other swipe keyboards. Each cites the GitHub report.
#include "native/loading.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using test::getEnglishLexicon;
using test::loadBuiltInLayout;
using test::makeGridLayout;
using test::makeTestLexicon;
using test::simulateWordSwipe;
using test::TestDecoder;
using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

constexpr int kTrialCount = 20;

/// Simulates kTrialCount swipes through `letters`, and returns how many are decoded as `word`.
int countDecodedAs(TestDecoder& testDecoder, std::string_view letters, const SwipeStyle& style,
                   std::string_view word) {
  int matchCount = 0;
  for (int seed = 0; seed < kTrialCount; ++seed) {
    matchCount += testDecoder.decodeTopWord(
                      simulateWordSwipe(letters, testDecoder.decoder.layout(), style, seed)) == word
                      ? 1
                      : 0;
  }
  return matchCount;
}

/// Inserts a 2 s pause after `points[index]`, made of `eventCount` samples whose position noise has
/// the standard deviation `tremor`.
std::vector<Point> insertPauseAt(std::vector<Point> points, std::size_t index, int eventCount,
                                 float tremor) {
  Random random(index);
  std::vector<Point> pausePoints;
  for (int i = 1; i <= eventCount; ++i) {
    const auto [x, y, t] = points[index];
    pausePoints.push_back(
        {x + tremor * random.normal(), y + tremor * random.normal(), t + 2000.0 * i / eventCount});
  }
  for (std::size_t i = index + 1; i < points.size(); ++i) points[i].t += 2000;
  points.insert(points.begin() + index + 1, pausePoints.begin(), pausePoints.end());
  return points;
}

// futo-org/android-keyboard#2070
TEST(ReportedBugs, AcceptsEitherKeyOfADuplicatedLetter) {
  TestDecoder testDecoder(makeGridLayout({U"qwert  yuiop", U"asdfg  ghjkl", U"zxcvv  vbnm "}),
                          getEnglishLexicon());
  const Layout left = makeGridLayout({U"qwert  yuiop", U"asdfg   hjkl", U"zxc v   bnm "});
  const Layout right = makeGridLayout({U"qwert  yuiop", U"asdf   ghjkl", U"zxc    vbnm "});
  for (const char* word : {"giving", "vague", "large"}) {
    EXPECT_EQ(testDecoder.decodeTopWord(simulateWordSwipe(word, left)), word);
    EXPECT_EQ(testDecoder.decodeTopWord(simulateWordSwipe(word, right)), word);
  }
}

// futo-org/android-keyboard#2162
TEST(ReportedBugs, LoopOrDwellSelectsDoubledLetter) {
  TestDecoder dutch(loadBuiltInLayout("qwerty"),
                    makeTestLexicon({{"man", 150}, {"maan", 135}, {"het", 165}, {"heet", 150}}));
  for (const auto& [single, doubled] : {std::pair("man", "maan"), std::pair("het", "heet")}) {
    EXPECT_GE(countDecodedAs(dutch, single, {}, single), 18) << single;
    EXPECT_GE(countDecodedAs(dutch, doubled, {.loopProbability = 1}, doubled), 18) << doubled;
    EXPECT_GE(countDecodedAs(dutch, doubled, {.dwellProbability = 1}, doubled), 14) << doubled;
  }
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  EXPECT_GE(countDecodedAs(testDecoder, "lol", {}, "lol"), 18);
  // "to" is 30 times as frequent as "too", which a loop must outweigh.
  EXPECT_EQ(countDecodedAs(testDecoder, "too", {}, "too"), 0);
  EXPECT_GE(countDecodedAs(testDecoder, "too", {.loopProbability = 1}, "too"), 18);
}

// futo-org/android-keyboard#2073
TEST(ReportedBugs, PauseDoesNotChangeTopWord) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  for (const char* word : {"hello", "to", "of", "her", "keyboard", "water", "lose", "later"}) {
    const std::vector<Point> points = simulateWordSwipe(word, testDecoder.decoder.layout());
    const std::string expected = testDecoder.decodeTopWord(points);
    for (std::size_t pauseIndex = 0; pauseIndex < points.size(); ++pauseIndex) {
      EXPECT_EQ(testDecoder.decodeTopWord(insertPauseAt(points, pauseIndex, 1, 0)), expected)
          << "stationary pause at index " << pauseIndex;
      EXPECT_EQ(testDecoder.decodeTopWord(insertPauseAt(points, pauseIndex, 120, 0.001F)), expected)
          << "pause with tremor at index " << pauseIndex;
    }
  }
}

// futo-org/android-keyboard#173
TEST(ReportedBugs, ApostrophesMayBeSwipedOrSkipped) {
  const Layout layout = makeGridLayout({U"qwertyuiop", U"asdfghjkl'", U"zxcvbnm   "});
  TestDecoder french(layout, makeTestLexicon({{"c'est", 190}, {"cet", 170}, {"est", 200}}));
  EXPECT_EQ(french.decodeTopWord("cest"), "c'est");
  const Layout letterAtApostrophe = makeGridLayout({U"qwertyuiop", U"asdfghjklé", U"zxcvbnm   "});
  EXPECT_EQ(french.decodeTopWord(simulateWordSwipe("céest", letterAtApostrophe)), "c'est");

  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  EXPECT_THAT(
      testDecoder.decodeWords(simulateWordSwipe("its", loadBuiltInLayout("qwerty")), {.count = 3}),
      IsSupersetOf({"its", "it's"}));
  EXPECT_THAT(
      testDecoder.decodeWords(simulateWordSwipe("ill", loadBuiltInLayout("qwerty")), {.count = 3}),
      Contains("I'll"));
  EXPECT_EQ(testDecoder.decodeTopWord("is"), "is");
}

// futo-org/android-keyboard#1181
TEST(ReportedBugs, AccentedLetterMatchesItsOwnKeyAndItsBaseKey) {
  TestDecoder testDecoder(
      makeGridLayout({U"qwertzuiopü", U"asdfghjklöä", U"yxcvbnmşç  "}),
      makeTestLexicon({{"für", 180}, {"fuhr", 120}, {"şey", 150}, {"Straße", 140}, {"der", 210}}));
  EXPECT_EQ(testDecoder.decodeTopWord("für"), "für");
  EXPECT_EQ(testDecoder.decodeTopWord("fur"), "für");
  EXPECT_EQ(testDecoder.decodeTopWord("şey"), "şey");
  EXPECT_EQ(testDecoder.decodeTopWord("sey"), "şey");
  EXPECT_EQ(testDecoder.decodeTopWord("strasse"), "Straße");
}

// AnySoftKeyboard/AnySoftKeyboard#3405
TEST(ReportedBugs, FirstKeyMismatchDoesNotExcludeWord) {
  TestDecoder german(loadBuiltInLayout("qwerty"),
                     makeTestLexicon({{"über", 170}, {"aber", 180}, {"Bier", 140}}));
  EXPECT_EQ(german.decodeTopWord("uber"), "über");
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  EXPECT_EQ(testDecoder.decodeTopWord("vecause"), "because");
  EXPECT_EQ(testDecoder.decodeTopWord("oroblem"), "problem");
}

// futo-org/android-keyboard#560
TEST(ReportedBugs, LongWordsAreNotDecodedAsShorterWords) {
  TestDecoder german(loadBuiltInLayout("qwertz"),
                     makeTestLexicon({{"gegessen", 120}, {"gegen", 175}}));
  EXPECT_EQ(german.decodeTopWord("gegessen"), "gegessen");
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  for (const char* word : {"responsibilities", "internationalization", "misunderstanding"}) {
    EXPECT_EQ(testDecoder.decodeTopWord(word), word);
  }
}

// HeliBorg/HeliBoard#1924
TEST(ReportedBugs, AccurateSwipeOutweighsContextScore) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  testDecoder.decoder.setContextModel(
      loadContextModel(test::getSourceDirectory() / "models/languages/en.context"));
  const SwipeStyle lowNoise{.aimStdDev = {0.03F, 0.03F}};
  const auto decodeAfterContext = [&](const char* letters, const char* context) {
    return testDecoder.decodeTopWord(
        simulateWordSwipe(letters, testDecoder.decoder.layout(), lowNoise), {.context = context});
  };
  EXPECT_EQ(decodeAfterContext("in", "it depends"), "in");
  EXPECT_EQ(decodeAfterContext("on", "I am interested"), "on");
  EXPECT_EQ(decodeAfterContext("cat", "thank you very"), "cat");
}

// futo-org/android-keyboard#1123 and #183
TEST(ReportedBugs, AcronymsRankBelowCommonWords) {
  TestDecoder equalFrequencies(loadBuiltInLayout("qwerty"),
                               makeTestLexicon({{"TOO", 120}, {"too", 120}}));
  const auto candidates =
      equalFrequencies.decode(simulateWordSwipe("too", loadBuiltInLayout("qwerty")));
  EXPECT_EQ(candidates[0].word, "too");
  EXPECT_GT(candidates[0].parts.frequency, candidates[1].parts.frequency);

  TestDecoder testDecoder(loadBuiltInLayout("qwerty"),
                          makeTestLexicon({{"and", 210}, {"ABD", 90}, {"SBD", 70}}));
  EXPECT_EQ(testDecoder.decodeTopWord("abd"), "and");
  std::vector<Point> lateStart = simulateWordSwipe("and", loadBuiltInLayout("qwerty"));
  std::erase_if(lateStart, [](const Point& point) { return point.x < 0.17; });
  EXPECT_EQ(testDecoder.decodeTopWord(lateStart), "and");
}

// futo-org/android-keyboard#1851
TEST(ReportedBugs, FiltersProfanityByLevelExceptLearnedWords) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"),
                          makeTestLexicon({{"darn", 150, ProfanityLevel::kSwearWord},
                                           {"dark", 150, ProfanityLevel::kSlur},
                                           {"dart", 100}}));
  const std::vector<Point> darn = simulateWordSwipe("darn", loadBuiltInLayout("qwerty"));
  const std::vector<Point> dark = simulateWordSwipe("dark", loadBuiltInLayout("qwerty"));
  EXPECT_EQ(testDecoder.decodeTopWord(darn), "darn");
  EXPECT_THAT(testDecoder.decodeWords(darn, {.allowSwearing = false}), Not(Contains("darn")));
  EXPECT_THAT(testDecoder.decodeWords(dark), Not(Contains("dark")));
  testDecoder.decoder.learn("dark", "");
  EXPECT_EQ(testDecoder.decodeTopWord(dark, {.allowSwearing = false}), "dark");
}

// futo-org/android-keyboard#363
TEST(ReportedBugs, DecodesOvershootingAndNoisySwipes) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  const SwipeStyle overshooting{
      .overlap = 0.5F, .cornerCompensation = 1.8F, .aimStdDev = {0.2F, 0.15F}};
  const SwipeStyle highNoise{
      .movementMs = 220, .overlap = 0.55F, .aimStdDev = {0.4F, 0.3F}, .curvatureStdDev = 0.06F};
  for (const char* word : {"people", "because", "morning"}) {
    EXPECT_GE(countDecodedAs(testDecoder, word, overshooting, word), 18) << word;
    EXPECT_GE(countDecodedAs(testDecoder, word, highNoise, word), 15) << word;
  }
}

// futo-org/android-keyboard#665
TEST(ReportedBugs, DecodesSingleKeyAndOutOfBoundsSwipes) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  EXPECT_EQ(testDecoder.decodeTopWord("a"), "a");
  EXPECT_EQ(testDecoder.decodeTopWord("i"), "I");
  std::vector<Point> shiftedUp = simulateWordSwipe("quite", testDecoder.decoder.layout());
  for (Point& point : shiftedUp) point.y -= 0.22;
  ASSERT_LT(std::ranges::min(shiftedUp, {}, &Point::y).y, 0);
  EXPECT_EQ(testDecoder.decodeTopWord(shiftedUp), "quite");
}

// wasi-master/wmkeyboard#288
TEST(ReportedBugs, DecodesRightToLeftScripts) {
  const std::vector<WordEntry> words{{"مرحبا", 150}, {"سلام", 160}, {"كتاب", 150}, {"باتك", 150}};
  TestDecoder testDecoder(makeGridLayout({U"ضصثقفغعهخحج", U"شسيبلاتنمكط", U"ذءؤرىةوزظد "}),
                          makeTestLexicon(words));
  for (const WordEntry& word : words)
    EXPECT_EQ(testDecoder.decodeTopWord(word.spelling), word.spelling);
}

}  // namespace
}  // namespace anyswipe
