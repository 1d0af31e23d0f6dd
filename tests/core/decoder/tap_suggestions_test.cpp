#include "core/layout/missing_letters.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

using testing::Contains;
using testing::Field;
using testing::Not;

Decoder makeDecoder(std::shared_ptr<const Lexicon> lexicon = getEnglishLexicon(),
                    std::string_view layout = "qwerty") {
  return {loadBuiltInLayout(layout), std::move(lexicon), nativeUnicode()};
}

auto containsWord(const std::string& word) { return Contains(Field(&Candidate::word, word)); }

TEST(TapSuggestions, CompletesPrefixes) {
  EXPECT_THAT(makeDecoder().suggest("tomo", {}, {.count = 3}).candidates, containsWord("tomorrow"));
  EXPECT_THAT(makeDecoder().suggest("beauti", {}, {.count = 3}).candidates,
              containsWord("beautiful"));
  EXPECT_THAT(makeDecoder().suggest("wprl", {}, {.count = 3}).candidates, containsWord("world"));
}

TEST(TapSuggestions, CorrectsEachTypeOfTypingError) {
  Decoder decoder = makeDecoder();
  for (const auto& [typed, expected] : {std::pair("teh", "the"),
                                        {"wprld", "world"},
                                        {"tomorow", "tomorrow"},
                                        {"becausse", "because"},
                                        {"somthing", "something"},
                                        {"dont", "don't"},
                                        {"i", "I"},
                                        {"london", "London"},
                                        {"Teh", "the"}}) {
    EXPECT_EQ(decoder.suggest(typed, {}).correction, expected) << typed;
  }
}

TEST(TapSuggestions, DoesNotCorrectPossiblyIntendedInput) {
  Decoder decoder = makeDecoder();
  for (const char* typed :
       {"form", "Hello", "HELLO", "its", "zxqvbn", "b4", "McTeh", "x", "fuck", ""}) {
    EXPECT_EQ(decoder.suggest(typed, {}, {.allowSwearing = false}).correction, "") << typed;
  }
  EXPECT_EQ(decoder.suggest("Marlin", {}, {.context = "ask "}).correction, "");
  decoder.learn("wprld", "");
  EXPECT_TRUE(decoder.suggest("wprld", {}).isWord);
  decoder.forget("wprld");
  EXPECT_FALSE(decoder.suggest("wprld", {}).isWord);
}

TEST(TapSuggestions, DoesNotCorrectWellFormedWordsThatLexiconLacks) {
  Decoder decoder = makeDecoder(makeTestLexicon({{"n'attends", 160},
                                                 {"attends", 160},
                                                 {"long", 160},
                                                 {"term", 160},
                                                 {"longterm", 160},
                                                 {"dogs", 160},
                                                 {"cote", 160},
                                                 {"Maypole", 50}}));
  for (const char* typed : {"j'attends", "long-term", "dog's", "côte", "maypole"})
    EXPECT_EQ(decoder.suggest(typed, {}).correction, "") << typed;
  EXPECT_EQ(decoder.suggest("n'attrnds", {}).correction, "n'attends");
}

TEST(TapSuggestions, CorrectionDependsOnLayoutAndTapPosition) {
  const auto words = makeTestLexicon({{"pat", 150}, {"pet", 150}, {"pit", 150}, {"pyt", 150}});
  EXPECT_EQ(makeDecoder(words).suggest("pot", {}).correction, "pit");
  EXPECT_THAT(makeDecoder(words, "dvorak").suggest("pot", {}).candidates.at(0).word,
              testing::AnyOf("pat", "pet"));
  const auto getCorrectionForTapX = [&](double x) {
    const std::vector<Point> taps{{0.95, 0.17}, {x, 0.17}, {0.45, 0.17}};
    return makeDecoder(words).suggest("put", taps).correction;
  };
  EXPECT_EQ(getCorrectionForTapX(0.61), "pyt");
  EXPECT_EQ(getCorrectionForTapX(0.69), "pit");
}

TEST(TapSuggestions, RestoresAccentsAndFiltersProfanity) {
  Decoder decoder = makeDecoder(
      makeTestLexicon({{"był", 150}, {"damn", 150, ProfanityLevel::kSwearWord}, {"damp", 90}}));
  EXPECT_EQ(decoder.suggest("byl", {}).correction, "był");
  EXPECT_THAT(decoder.suggest("dam", {}).candidates, containsWord("damn"));
  EXPECT_THAT(decoder.suggest("dam", {}, {.allowSwearing = false}).candidates,
              Not(containsWord("damn")));
}

TEST(TapSuggestions, UsesTurkishCaseFolding) {
  const std::vector<WordEntry> words{{"Irak", 100}, {"ışık", 100}, {"iyi", 100}};
  Decoder decoder = makeDecoder(
      std::make_shared<Lexicon>(words, nativeUnicode(), LexiconMetadata{"tr", ""}), "turkish");
  for (const char* typed : {"Irak", "Işık", "İyi"})
    EXPECT_TRUE(decoder.suggest(typed, {}).isWord) << typed;
}

TEST(Accents, AreListedFromLexiconByDescendingFrequency) {
  const auto accents = findAccentVariants(
      *makeTestLexicon({{"été", 100}, {"père", 100}, {"Straße", 100}}), nativeUnicode());
  EXPECT_EQ(accents, (std::map<std::string, std::string>{{"e", "éè"}, {"s", "ß"}}));
}

TEST(LearnedWords, AreListedByRecencyAndRemovedWithTheirPairs) {
  Decoder decoder = makeDecoder();
  decoder.learn("Zorbl", "dear");
  decoder.learn("hello", "Zorbl");
  decoder.learn("hello", "");
  EXPECT_EQ(decoder.learntWords(), (std::vector<LearntWord>{{"hello", 2}, {"Zorbl", 1}}));
  decoder.forget("Zorbl");
  EXPECT_THAT(decoder.saveProfile(), Not(testing::HasSubstr("orbl")));
}

}  // namespace
}  // namespace anyswipe::test
