#include "core/corpus/evaluation/matching.h"

#include "core/corpus/evaluation/coverage.h"
#include "core/lexicon/composition/composed_word.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

std::u32string computeKey(std::string_view word, MatchOptions options = {}) {
  return computeMatchKey(word, options, nativeUnicode());
}

TEST(Matching, IgnoresCaseApostrophesAndAttachedPunctuation) {
  EXPECT_EQ(computeKey("“Don’t,”"), U"dont");
  EXPECT_EQ(computeKey("(Well-known)."), U"well-known");
  EXPECT_EQ(computeKey("..."), U"");
}

TEST(Matching, IgnoresAccentsAndDoubleLettersOnlyIfEnabled) {
  EXPECT_EQ(computeKey("Allée"), U"allée");
  EXPECT_EQ(computeKey("Allée", {.ignoresAccents = true}), U"allee");
  EXPECT_EQ(computeKey("Allée", {.ignoresDoubleLetters = true}), U"alée");
  EXPECT_EQ(computeKey("l'œillée", {.ignoresAccents = true, .ignoresDoubleLetters = true}),
            U"loeile");
}

TEST(Matching, FindsTheFirstCandidateThatMatches) {
  const std::vector<Candidate> candidates{{"is", {}}, {"It's", {}}, {"its", {}}};
  EXPECT_EQ(findMatch(candidates, U"its", {}, nativeUnicode()), 1U);
  EXPECT_EQ(findMatch(candidates, U"it", {}, nativeUnicode()), std::nullopt);
}

TEST(Coverage, AddsOnlyMissingTargetsAndAsRareWords) {
  const Lexicon base({{"It's", 200}}, nativeUnicode(), {.language = "en", .notice = ""});
  const Lexicon lexicon =
      extendWithTargets(base, {"its", "Zork!", "zork", "?"}, {}, nativeUnicode());
  ASSERT_EQ(lexicon.size(), 2U);
  EXPECT_EQ(lexicon.frequency(0), 200);
  EXPECT_EQ(lexicon.spelling(1), "zork");
  EXPECT_EQ(lexicon.frequency(1), 20);
  EXPECT_EQ(lexicon.metadata().language, "en");
}

TEST(Coverage, ExtendedLexiconComposesTheSameWords) {
  Lexicon base({{"hand", 140}, {"bag", 140}, {"bad", 140}, {"badhand", 50, ProfanityLevel::kSlur}},
               nativeUnicode());
  Affixes affixes;
  affixes.suffixes =
      std::make_shared<Lexicon>(std::vector<WordEntry>{{"ful", 240}}, nativeUnicode());
  affixes.hasCompounds = true;
  base.setAffixes(affixes);

  const Lexicon lexicon = extendWithTargets(base, {"handful", "zork"}, {}, nativeUnicode());
  EXPECT_TRUE(parseComposedWord(lexicon, U"bagful"));
  EXPECT_TRUE(parseComposedWord(lexicon, U"handbag"));
  EXPECT_FALSE(parseComposedWord(lexicon, U"badhand"));
  EXPECT_EQ(lexicon.frequency(lexicon.findWord("handful").value()),
            parseComposedWord(base, U"handful").value().frequency);
  EXPECT_EQ(lexicon.frequency(lexicon.findWord("zork").value()), 20);

  const Lexicon withSlurTarget = extendWithTargets(base, {"badhand"}, {}, nativeUnicode());
  EXPECT_EQ(countSuggestibleWords(withSlurTarget), countSuggestibleWords(base) + 1);
}

}  // namespace
}  // namespace anyswipe
