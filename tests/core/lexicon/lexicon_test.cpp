#include "core/lexicon/lexicon.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using test::throwsError;
using testing::ElementsAre;
using testing::IsEmpty;

Lexicon buildLexicon(std::vector<WordEntry> entries) {
  return {std::move(entries), nativeUnicode()};
}

std::vector<std::string> findSpellings(const Lexicon& lexicon, std::u32string_view path) {
  std::vector<std::string> spellings;
  for (const WordId word : lexicon.findWordsByPath(path)) {
    spellings.emplace_back(lexicon.spelling(word));
  }
  return spellings;
}

TEST(Lexicon, FoldsCapitalIByLanguage) {
  const std::vector<WordEntry> entries{{"Irak", 100}, {"İstanbul", 100}};
  const Lexicon turkish(entries, nativeUnicode(), {.language = "tr", .notice = ""});
  EXPECT_THAT(findSpellings(turkish, U"ırak"), ElementsAre("Irak"));
  EXPECT_THAT(findSpellings(turkish, U"irak"), IsEmpty());
  EXPECT_THAT(findSpellings(turkish, U"istanbul"), ElementsAre("İstanbul"));
  EXPECT_THAT(findSpellings(buildLexicon(entries), U"irak"), ElementsAre("Irak"));
}

TEST(Lexicon, SkipsTheNonJoinerAndArabicMarks) {
  const Lexicon lexicon = buildLexicon({{"می\u200Cشود", 100}, {"لطفاً", 100}});
  EXPECT_THAT(findSpellings(lexicon, U"میشود"), ElementsAre("می\u200Cشود"));
  EXPECT_THAT(findSpellings(lexicon, U"لطفا"), ElementsAre("لطفاً"));
}

TEST(Letters, ArabicFormsAreSwipedOnPersianKeys) {
  EXPECT_EQ(getBaseLetters(U'\u064A', nativeUnicode()), U"\u06CC");
  EXPECT_EQ(getBaseLetters(U'\u0643', nativeUnicode()), U"\u06A9");
}

TEST(Lexicon, OrdersSpellingsOfOnePathByDescendingFrequency) {
  const Lexicon lexicon = buildLexicon({{"its", 150}, {"it’s", 170}, {"ITS", 20}});
  EXPECT_THAT(findSpellings(lexicon, U"its"), ElementsAre("it’s", "its", "ITS"));
  EXPECT_THAT(findSpellings(lexicon, U"it's"), ElementsAre("it’s"));
  EXPECT_THAT(findSpellings(lexicon, U"it"), IsEmpty());
  EXPECT_THAT(findSpellings(lexicon, U"ité"), IsEmpty());
}

TEST(Lexicon, ExpandsTwoKeyLetters) {
  const Lexicon lexicon = buildLexicon({{"Fuß-Weg"}});
  for (const auto* path : {U"fuß-weg", U"fußweg", U"fuss-weg", U"fussweg"}) {
    EXPECT_THAT(findSpellings(lexicon, path), ElementsAre("Fuß-Weg"));
  }
  EXPECT_EQ(lexicon.foldedSpelling(0), "fuß-weg");
}

TEST(Lexicon, LimitsAWordToEightPaths) {
  const Lexicon lexicon = buildLexicon({{"a1b2c3d4e5f"}});
  std::size_t pathCount = 0;
  for (NodeId id = 0; id < lexicon.trie().nodeCount(); ++id)
    pathCount += lexicon.trie().words(id).size();
  EXPECT_EQ(pathCount, 8);
  EXPECT_THAT(findSpellings(lexicon, U"abcdef"), ElementsAre("a1b2c3d4e5f"));
}

TEST(Lexicon, AlphabetHasJamoInsteadOfSyllables) {
  const Lexicon lexicon = buildLexicon({{"관"}});
  std::u32string letters;
  for (const Letter& letter : lexicon.alphabet()) letters += letter.folded;
  EXPECT_EQ(toUtf8(letters), "ㄱㄴㅏㅗㅘ");
  EXPECT_EQ(lexicon.foldedSpelling(0), "관");
  for (const auto* path : {U"관", U"ㄱㅘㄴ", U"ㄱㅗㅏㄴ"})
    EXPECT_THAT(findSpellings(lexicon, path), ElementsAre("관"));
}

TEST(Lexicon, AlphabetStoresBaseLetters) {
  const Lexicon lexicon = buildLexicon({{"Éłё"}});
  std::u32string pairs;
  for (const Letter& letter : lexicon.alphabet()) pairs += {letter.folded, letter.base};
  EXPECT_EQ(toUtf8(pairs), "éełlёе");
}

TEST(Lexicon, MergesDuplicates) {
  const Lexicon lexicon =
      buildLexicon({{"darn", 90}, {"a"}, {"darn", 10, ProfanityLevel::kSwearWord}});
  ASSERT_EQ(lexicon.size(), 2);
  EXPECT_EQ(lexicon.frequency(1), 90);
  EXPECT_EQ(lexicon.profanity(1), ProfanityLevel::kSwearWord);
}

TEST(Lexicon, DetectsAcronyms) {
  const Lexicon lexicon = buildLexicon({{"I"}, {"I’M"}, {"NASA"}, {"Nasa"}, {"США"}});
  std::vector<std::string_view> acronyms;
  for (WordId word = 0; word < lexicon.size(); ++word) {
    if (lexicon.isAcronym(word)) acronyms.push_back(lexicon.spelling(word));
  }
  EXPECT_THAT(acronyms, ElementsAre("NASA", "США"));
}

TEST(Lexicon, MayBeEmpty) {
  const Trie trie = buildLexicon({}).trie();
  EXPECT_EQ(trie.nodeCount(), 1);
  EXPECT_EQ(trie.childrenBegin(Trie::kRoot), trie.childrenEnd(Trie::kRoot));
}

TEST(Lexicon, OmitsEmptyPaths) {
  EXPECT_THAT(findSpellings(buildLexicon({{"-"}}), U""), IsEmpty());
}

TEST(Lexicon, RejectsInvalidSpellings) {
  EXPECT_EQ(buildLexicon({{toUtf8(std::u32string(64, U'я'))}}).size(), 1);
  EXPECT_THAT([] { buildLexicon({{std::string(65, 'a')}}); }, throwsError("limit of 64 letters"));
  EXPECT_THAT([] { buildLexicon({{""}}); }, throwsError("empty"));
  EXPECT_THAT([] { buildLexicon({{"caf\xE9"}}); }, throwsError("not UTF-8"));
}

TEST(Lexicon, RejectsAlphabetLargerThanSymbolRange) {
  std::vector<WordEntry> entries;
  for (char32_t letter = 0x20000; letter <= 0x30000; ++letter) {
    entries.push_back({toUtf8({&letter, 1})});
  }
  EXPECT_THAT([&] { buildLexicon(entries); }, throwsError("limit of 65535"));
}

TEST(Lexicon, CallsUnicodeOncePerDistinctLetter) {
  struct CountingUnicode : Unicode {
    char32_t lower(char32_t letter) const override { return ++callCount, letter; }
    bool isLetter(char32_t character) const override { return nativeUnicode().isLetter(character); }
    std::string compose(std::string_view text) const override {
      return ++callCount, std::string(text);
    }
    std::string decompose(std::string_view text) const override { return compose(text); }
    mutable int callCount = 0;
  } unicode;
  const Lexicon lexicon({{"да"}, {"ад"}, {"дада"}}, unicode);
  EXPECT_EQ(unicode.callCount, 4);  // lower() and decompose() for each of the two letters
}

TEST(Trie, AgreesWithAMapOfPrefixesOnRandomWords) {
  const std::u32string letters = U"abeé";
  std::mt19937 random(1);
  for (const int count : {1, 5, 40, 2000}) {
    std::vector<WordEntry> entries;
    std::map<std::u32string, int> maxFrequencyByPrefix{{U"", 0}};
    std::set<std::u32string> words;
    std::set<std::u32string> prefixesWithDoubledChild;
    while (std::ssize(entries) < count) {
      const auto frequency = static_cast<std::uint8_t>(random());
      std::u32string word;
      maxFrequencyByPrefix[word] = std::max<int>(maxFrequencyByPrefix[word], frequency);
      for (auto length = 1 + random() % 7; length > 0; --length) {
        const char32_t next = letters[random() % letters.size()];
        if (!word.empty() && std::min(word.back(), U'e') == std::min(next, U'e')) {
          prefixesWithDoubledChild.insert(word);
        }
        word += next;
        maxFrequencyByPrefix[word] = std::max<int>(maxFrequencyByPrefix[word], frequency);
      }
      words.insert(word);
      entries.push_back({toUtf8(word), frequency});
    }

    const Lexicon lexicon = buildLexicon(entries);
    const Trie& trie = lexicon.trie();
    ASSERT_EQ(trie.nodeCount(), maxFrequencyByPrefix.size());
    std::vector<Symbol> symbols;
    for (NodeId id = 0; id < trie.nodeCount(); ++id) {
      trie.getPath(id, symbols);
      std::u32string path;
      for (const Symbol symbol : symbols) path += lexicon.alphabet()[symbol].folded;
      ASSERT_EQ(trie.node(id).maxFrequency, maxFrequencyByPrefix.at(path));
      ASSERT_EQ(trie.node(id).hasDoubledChild, prefixesWithDoubledChild.contains(path));
      ASSERT_EQ(trie.words(id).size(), words.count(path));
      for (const WordId word : trie.words(id)) ASSERT_EQ(lexicon.spelling(word), toUtf8(path));
    }
  }
}

}  // namespace
}  // namespace anyswipe
