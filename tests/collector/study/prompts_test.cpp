#include "collector/study/prompt_file.h"
#include "core/corpus/prompts/prompt_choice.h"
#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;

PromptSet makeSentenceSet(std::vector<std::string> items) {
  return {true, "en", "tests", "CC0", std::move(items)};
}

PromptChoice chooseTestPrompts(const PromptSet& set, const Layout& layout,
                               const PromptRequest& request = {}) {
  return choosePrompts(set, layout, request, nativeUnicode());
}

TEST(PromptFile, NormalizesBomLineEndingsWhitespaceAndCsvQuotes) {
  const PromptFilter filter(nullptr, "", nativeUnicode());
  const auto readSentences = [&](std::string_view text) {
    return readPromptFile(text, filter, nativeUnicode()).sentences;
  };
  EXPECT_THAT(readSentences("\xEF\xBB\xBF# mine\r\n\r\n  A  cafe\u0301.\t\r\nA café.\rBye"),
              ElementsAre("A café.", "Bye"));
  EXPECT_THAT(
      readSentences("\"Say \"\"hi\"\", Al\"\n\"No\" is \"no\"\n\uFEFFSo\u00ADfa\u00A0bed\u200B"),
      ElementsAre("Say \"hi\", Al", "\"No\" is \"no\"", "Sofa bed"));
  EXPECT_THAT([&] { readSentences("ok\n\xFF"); }, throwsError("line 2: this is not UTF-8"));
  EXPECT_THAT([&] { readSentences("# only this"); }, throwsError("no usable prompt"));
}

TEST(PromptFile, ReportsSkippedLinesAndKeepsTheRest) {
  const PromptFilter filter(nullptr, "", nativeUnicode());
  std::string nearMaxLengthPrompt = "a";
  while (toCodePoints(nativeUnicode().compose(nearMaxLengthPrompt)).size() < 299)
    nearMaxLengthPrompt += " e\u0301";
  const PromptFile file = readPromptFile("Sentence\nText\nHello\tWikipedia\nRoom 101\n\x1B[mHi\n" +
                                             std::string(65, 'a') + '\n' + nearMaxLengthPrompt +
                                             "a\n" + nearMaxLengthPrompt + "aa",
                                         filter, nativeUnicode());
  EXPECT_THAT(file.sentences, ElementsAre("Text", testing::EndsWith("éa")));
  EXPECT_THAT(file.formatWarnings(),
              testing::UnorderedElementsAre(
                  ContainsRegex("header: line 1"), ContainsRegex("tab.*: line 3"),
                  ContainsRegex("digit.*: line 4"), ContainsRegex("control.*: line 5"),
                  ContainsRegex("64 letters: line 6"), ContainsRegex("300 characters: line 8")));
  EXPECT_THAT([&] { readPromptFile("1. One\n2. Two", filter, nativeUnicode()); },
              throwsError("a digit, which cannot be swiped: lines 1, 2"));
}

TEST(PromptFile, SkipsALineWithTooManyCombiningMarks) {
  std::string text = "Fine\nSo";
  for (int i = 0; i < 300; ++i) text += "\u0301";
  const PromptFile file =
      readPromptFile(text, PromptFilter(nullptr, "", nativeUnicode()), nativeUnicode());
  EXPECT_THAT(file.sentences, ElementsAre("Fine"));
  EXPECT_THAT(file.formatWarnings(), ElementsAre(ContainsRegex("accents.*: line 2")));
}

TEST(PromptFile, AttachesIsolatedPunctuationToItsWord) {
  const PromptFile file =
      readPromptFile("Tu viens\u00A0?\nDis « oui » !\nSag » ja « nun\nسال ۱۴۰۲\nYes – no",
                     PromptFilter(nullptr, "", nativeUnicode()), nativeUnicode());
  EXPECT_THAT(file.sentences, ElementsAre("Tu viens?", "Dis «oui»!", "Sag »ja« nun"));
  EXPECT_THAT(file.formatWarnings(),
              ElementsAre(ContainsRegex("digit.*: line 4"), ContainsRegex("dash.*: line 5")));
}

TEST(PromptFilter, BlocksProfanityAndBlocklistedWords) {
  const auto lexicon = makeTestLexicon({{"hell", 100, ProfanityLevel::kSwearWord},
                                        {"he'll", 100},
                                        {"murdered", 90},
                                        {"fine", 80},
                                        {"NASA", 70}});
  const PromptFilter filter(lexicon.get(), "murder* gun # fine", nativeUnicode());
  const PromptFile file = readPromptFile(
      "He'll be fine\nOh, Hell!\nMurders happen\nA gun-shy dog\nBegun", filter, nativeUnicode());
  EXPECT_THAT(file.formatWarnings(),
              ElementsAre("held back for words that may offend: lines 2, 3, 4"));
  for (const char* joined : {"well—hell", "wait...hell", "oh,hell no"}) {
    EXPECT_FALSE(filter.allows(joined)) << joined;
  }
  EXPECT_THAT(makeWordPromptSet(*lexicon, filter).items, ElementsAre("he'll", "fine"));
}

TEST(PromptSet, RoundTripsThroughJson) {
  const std::string text = writePromptSet(makeSentenceSet({"<b>Hi</b> \"you\""}));
  EXPECT_EQ(writePromptSet(readPromptSet(text)), text);
  EXPECT_THAT([] { readPromptSet(R"({"version": 2})"); }, throwsError("format version 2"));
  EXPECT_THAT([] { readPromptSet(R"({"version": 1, "kind": "words"})"); },
              throwsError("and the array \"items\""));
}

TEST(PromptChoice, PrefersSpellableItemsWithLowCoverage) {
  const PromptSet set = makeSentenceSet({"Much had.", "Room 101", "Łódź, I said."});
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const PromptChoice choice = chooseTestPrompts(set, loadBuiltInLayout("qwerty"),
                                                  {.seed = seed, .swipeCounts = {{0, 10}}});
    ASSERT_EQ(choice.prompts.size(), 2);
    EXPECT_THAT(choice.prompts[0].words, ElementsAre("Łódź,", "I", "said."));
  }
}

TEST(PromptChoice, ReportsMissingLettersIfNoItemIsSpellable) {
  const PromptChoice choice =
      chooseTestPrompts(makeSentenceSet({"Ten eels", "A net"}), makeGridLayout({U"tnsal"}));
  EXPECT_TRUE(choice.prompts.empty());
  EXPECT_EQ(choice.missingLetters, "e");
}

TEST(PromptChoice, GroupsWordsThatAreConfusableOnTheLayout) {
  const PromptSet words{false, "en", "", "", {"stream", "jump", "steam", "quiz"}};
  const PromptChoice onQwerty =
      chooseTestPrompts(words, loadBuiltInLayout("qwerty"), {.groupsConfusableWords = true});
  ASSERT_EQ(onQwerty.prompts.size(), 1);
  EXPECT_THAT(onQwerty.prompts[0].words, testing::UnorderedElementsAre("stream", "steam"));
  EXPECT_TRUE(
      chooseTestPrompts(words, makeGridLayout({U"steamjupqizr"}), {.groupsConfusableWords = true})
          .prompts.empty());
  EXPECT_EQ(chooseTestPrompts(words, loadBuiltInLayout("qwerty")).prompts.at(0).words.size(), 4);
}

}  // namespace
}  // namespace anyswipe::test
