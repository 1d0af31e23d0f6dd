#include <algorithm>

#include "core/decoder/model/model.h"
#include "core/layout_tools/inspection.h"
#include "core/layout_tools/reports.h"
#include "tests/core/layout_tools/support.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

std::shared_ptr<const WordSampler> makeSampler(std::vector<WordEntry> entries) {
  return std::make_shared<WordSampler>(makeTestLexicon(std::move(entries)));
}

TEST(WordSampler, SamplesByFrequencyAndExcludesOneLetterAndProfaneWords) {
  const auto words = makeSampler(
      {{"a", 250}, {"damn", 250, ProfanityLevel::kSwearWord}, {"the", 200}, {"fox", 172}});
  std::map<std::string_view, int> counts;
  for (int i = 0; i < 1000; ++i)
    ++counts[words->lexicon()->spelling(words->getWordAtQuantile(i / 1000.0))];
  EXPECT_EQ(counts.size(), 2);
  EXPECT_NEAR(counts["fox"], 89, 2);
  EXPECT_THAT([] { makeSampler({{"a", 1}}); }, throwsError("no word of two letters"));
}

TEST(Score, IsDeterministicAndWithinItsConfidenceInterval) {
  const LayoutScore score = scoreLayout(loadBuiltInLayout("qwerty"), 300);
  EXPECT_EQ(toJson(score), toJson(scoreLayout(loadBuiltInLayout("qwerty"), 300)));
  EXPECT_LT(score.errorRate.low, score.errorRate.value);
  EXPECT_GT(score.errorRate.high, score.errorRate.value);
  EXPECT_THAT(score.wordsPerMinute, testing::AllOf(testing::Gt(25), testing::Lt(45)));
}

TEST(Score, CountsWordsWithoutKeysAsErrors) {
  const LayoutScore score =
      scoreLayout(makeGridLayout({U"the", U"fo"}), 200, makeSampler({{"the", 100}, {"fox", 100}}));
  EXPECT_NEAR(score.unspellableRate, 0.5, 0.02);
  EXPECT_GE(score.errorRate.value, score.unspellableRate);
}

TEST(Score, SwipesAccentsOnTheirBaseKeys) {
  const LayoutScore score =
      scoreLayout(loadBuiltInLayout("qwerty"), 50, makeSampler({{"café", 100}, {"Straße", 100}}));
  EXPECT_EQ(score.errorRate.value, 0);
}

TEST(Score, MeasuresTravelFromKeyToKey) {
  const LayoutScore score =
      scoreLayout(loadBuiltInLayout("qwerty"), 10, makeSampler({{"ep", 100}}));
  EXPECT_NEAR(score.travelPitches, 7, 0.01);
  EXPECT_NEAR(score.travelMm, 46.2, 0.1);
}

TEST(Score, AttributesConfusionToThePassedThroughKey) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  const LayoutScore score =
      scoreLayout(qwerty, 400, makeSampler({{"stream", 150}, {"steam", 150}, {"jump", 150}}));
  ASSERT_FALSE(score.confusions.empty());
  EXPECT_THAT((std::vector{score.confusions[0].expected, score.confusions[0].predicted}),
              testing::UnorderedElementsAre("stream", "steam"));
  EXPECT_EQ(qwerty
                .keys()[std::ranges::max_element(score.keyErrorContribution) -
                        score.keyErrorContribution.begin()]
                .letters,
            U"r");
}

TEST(Score, SmallerKeysIncreaseErrorRate) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  std::vector<Key> halfSizeKeys(qwerty.keys().begin(), qwerty.keys().end());
  for (Key& key : halfSizeKeys) key.rect = {key.rect.center * 0.5F, key.rect.halfSize * 0.5F};
  const Layout halfSizeLayout(
      halfSizeKeys,
      {.name = {}, .title = {}, .credit = {}, .language = {}, .aspect = 2.4F, .functionKeys = {}});
  EXPECT_GT(scoreLayout(halfSizeLayout, 400).errorRate.low,
            scoreLayout(qwerty, 400).errorRate.high);
}

TEST(Inspection, AlignsLettersAndRasterizesTheField) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  TestDecoder testDecoder(qwerty, getEnglishLexicon());
  const std::vector<Point> points = simulateWordSwipe("hello", qwerty);
  const std::vector<float> output = getBundledEncoder().run(testDecoder.decoder.prepare(points));
  const Inspection inspection =
      inspectDecode(points, output, testDecoder.decoder.finish(output), qwerty,
                    *getEnglishLexicon(), *getBundledEncoder().model(), nativeUnicode());

  ASSERT_EQ(inspection.candidates.at(0).candidate.word, "hello");
  std::vector<std::string> letters;
  for (const Inspection::Letter& letter : inspection.candidates[0].letters) {
    letters.push_back(letter.letter);
    EXPECT_GT(letter.confidence, 0.3) << letter.letter;
  }
  EXPECT_THAT(letters, testing::ElementsAre("h", "e", "ll", "o"));
  const auto getFieldValue = [&](float x, float y) {
    return inspection.field.at(static_cast<int>(y * inspection.rowCount) * inspection.columnCount +
                               static_cast<int>(x * inspection.columnCount));
  };
  EXPECT_GT(getFieldValue(0.25F, 0.17F), 0.3);
  EXPECT_LT(getFieldValue(0.2F, 0.83F), 0.02);
}

TEST(TypingTest, SamplesDistinctSpellableWords) {
  const auto words =
      sampleWords(*getEnglishSampler(), makeGridLayout({U"etao", U"insh"}), 20, 1, nativeUnicode());
  EXPECT_EQ(std::set(words.begin(), words.end()).size(), 20);
  EXPECT_THAT(words, testing::Each(testing::MatchesRegex("[etaoinshETAOINSH'-]+")));
  EXPECT_THAT(sampleWords(*getEnglishSampler(), makeGridLayout({U"жщ"}), 20, 1, nativeUnicode()),
              testing::IsEmpty());
}

TEST(TypingTest, CountsOnlyCorrectWords) {
  const TypingResult allCorrectResult =
      scoreTypingTest("four five nine", "Four five nine.", 6000, nativeUnicode());
  EXPECT_DOUBLE_EQ(allCorrectResult.wordsPerMinute, 30);
  EXPECT_EQ(allCorrectResult.errorRate, 0);
  const TypingResult skippedWordResult =
      scoreTypingTest("four five nine", "four nine", 6000, nativeUnicode());
  EXPECT_DOUBLE_EQ(skippedWordResult.wordsPerMinute, 20);
  EXPECT_DOUBLE_EQ(skippedWordResult.errorRate, 1.0 / 3);
  EXPECT_THAT([] { scoreTypingTest("a", "a", 0, nativeUnicode()); }, throwsError("above 0"));
}

TEST(TypingTest, AlignsTypedWordsWithThePrompt) {
  const auto formatStates = [](std::string_view typed) {
    std::string text;
    for (const WordState state :
         scoreTypingTest("a b c d e f", typed, 1, nativeUnicode()).wordStates) {
      text += std::string_view("+-.").at(static_cast<std::size_t>(state));
    }
    return text;
  };
  EXPECT_EQ(formatStates(""), "......");
  EXPECT_EQ(formatStates("A x"), "+-....");
  EXPECT_EQ(formatStates("a c d"), "+-++..");
  EXPECT_EQ(formatStates("a d"), "+--+..");
  EXPECT_EQ(formatStates("a x b c"), "+++...");
  EXPECT_EQ(formatStates("a f"), "+-....");
  EXPECT_EQ(formatStates("b c d e f"), "-+++++");
}

}  // namespace
}  // namespace anyswipe::test
