#include "core/lexicon/lexicon_file.h"

#include <algorithm>
#include <random>

#include "core/base/binary_file.h"
#include "core/lexicon/word_lists/word_list.h"
#include "core/text/letters.h"
#include "native/files.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;

std::vector<WordEntry> readEntries(std::string_view bytes) {
  if (!bytes.starts_with("\x89SWIPLEX")) return parseWordList(bytes, nativeUnicode()).entries;
  const Lexicon lexicon = readLexicon(bytes, nativeUnicode());
  std::vector<WordEntry> entries;
  entries.reserve(lexicon.size());
  for (WordId word = 0; word < lexicon.size(); ++word) {
    entries.push_back(
        {std::string(lexicon.spelling(word)), lexicon.frequency(word), lexicon.profanity(word)});
  }
  return entries;
}

void expectReadError(std::string_view bytes, const std::string& message) {
  EXPECT_THAT([&] { readLexicon(bytes, nativeUnicode()); }, test::throwsError(message));
}

constexpr std::string_view kCombined =
    "dictionary=main:en_gb,locale=en_GB,version=54,notice=CC0\n"
    " word=the,f=222,flags=,originalFreq=222\n"
    "  bigram=end,f=3\n"
    " word=im,f=0,not_a_word=true\n"
    "  shortcut=I'm,f=whitelist\n"
    " word=darn,f=90,possibly_offensive=true\n"
    " word=thee,f=0,possibly_offensive=true,slur=true\n";

// Future releases must still parse these bytes.
constexpr auto kVersion1 =
    "\x89SWIPLEX\1\0\0\0\x31\0\0\0\x29\x09\xFA\xC7"
    "\2\0\0\0en\3\0\0\0CC0\3\0\0\0\0\0\3\x0B\0\0\0darn\xFFthe\xFF"
    "e\xFF\3\0\0\0\x5A\xDE\0\3\0\0\0\1\0\2"sv;

TEST(CombinedListParser, ParsesWordsAndProfanityLevels) {
  EXPECT_THAT(readEntries(kCombined),
              ElementsAre(WordEntry{"the", 222}, WordEntry{"darn", 90, ProfanityLevel::kSwearWord},
                          WordEntry{"thee", 0, ProfanityLevel::kSlur}));
}

TEST(CombinedListParser, TreatsFrequencyZeroAsSlurUnlessMarkedPossiblyOffensive) {
  EXPECT_THAT(readEntries(" word=darn,f=0\n word=heck,f=0,possibly_offensive=true"),
              ElementsAre(WordEntry{"darn", 0, ProfanityLevel::kSlur},
                          WordEntry{"heck", 0, ProfanityLevel::kSwearWord}));
}

TEST(CombinedListParser, ErrorIncludesLineNumber) {
  expectReadError("dictionary=x\n\n word=a,f=256",
                  "line 3 of the word list: the frequency attribute f must be an integer");
  expectReadError("dictionary=x\n word=a,f=1\n wor", "line 3 of the word list: expected");
}

TEST(CombinedListParser, ReadsTheRealEnglishList) {
  SKIP_WITHOUT_DATA();
  const Lexicon lexicon = readLexicon(
      readFile(test::getTestDataDirectory() / "aosp/en_wordlist.combined.gz"), nativeUnicode());
  EXPECT_GT(lexicon.size(), 160'000);
  EXPECT_EQ(lexicon.metadata().language, "en");
  EXPECT_EQ(lexicon.trie().node(Trie::kRoot).maxFrequency, 222);
}

TEST(LexiconFile, WritesAndReadsVersion1) {
  EXPECT_EQ(writeLexicon(readLexicon(kCombined, nativeUnicode())), kVersion1);
  const Lexicon lexicon = readLexicon(kVersion1, nativeUnicode());
  EXPECT_EQ(lexicon.metadata().language, "en");
  EXPECT_EQ(lexicon.metadata().notice, "CC0");
  EXPECT_THAT(readEntries(kVersion1), testing::UnorderedElementsAreArray(readEntries(kCombined)));
}

TEST(LexiconFile, RoundTripsRandomWords) {
  const std::u32string letters = U"aB'яю𝔞𝔟";
  std::mt19937 random(2);
  std::vector<WordEntry> entries;
  std::u32string word;
  while (entries.size() < 3000) {
    word.resize(std::min<std::size_t>(word.size(), random() % 64));
    for (auto remainingCount = 1 + random() % 30; remainingCount > 0 && word.size() < 64;
         --remainingCount) {
      word += letters[random() % letters.size()];
    }
    if (std::ranges::contains(entries, toUtf8(word), &WordEntry::spelling)) continue;
    entries.push_back({toUtf8(word), static_cast<std::uint8_t>(random()),
                       static_cast<ProfanityLevel>(random() % 3)});
  }
  const std::string file = writeLexicon(Lexicon(entries, nativeUnicode()));
  std::ranges::sort(entries, {}, &WordEntry::spelling);
  EXPECT_EQ(readEntries(file), entries);
}

TEST(LexiconFile, RejectsEveryTruncation) {
  for (std::size_t size = 1; size < kVersion1.size(); ++size) {
    expectReadError(kVersion1.substr(0, size), "the lexicon is truncated");
  }
}

TEST(LexiconFile, RejectsEveryCorruptedByte) {
  for (std::size_t offset = 0; offset < kVersion1.size(); ++offset) {
    std::string file(kVersion1);
    file[offset] ^= 0x10;
    EXPECT_THROW(readEntries(file), Error) << offset;
  }
}

TEST(LexiconFile, RejectsNewerVersion) {
  std::string file(kVersion1);
  file[8] = 3;
  expectReadError(file, "has version 3");
}

TEST(LexiconFile, RejectsInconsistentColumnsWithValidChecksum) {
  const auto makeFile = [](std::initializer_list<std::string_view> columns) {
    BinaryWriter writer;
    for (const std::string_view block : {"en"sv, ""sv}) writer.writeBlock(block);
    for (const std::string_view block : columns) writer.writeBlock(block);
    return writer.serialize({.name = "lexicon", .signature = kVersion1.substr(0, 8), .version = 1});
  };
  EXPECT_THAT(readEntries(makeFile({"\0"sv, "a\xFF", "\7", "\0"sv})),
              ElementsAre(WordEntry{"a", 7}));
  expectReadError(makeFile({"\1", "a\xFF", "\7", "\0"sv}), "corrupt");
  expectReadError(makeFile({"\0"sv, "a", "\7", "\0"sv}), "corrupt");
  expectReadError(makeFile({"\0"sv, "a\xFF", "", "\0"sv}), "corrupt");
  expectReadError(makeFile({"\0"sv, "a\xFF", "\7", "\3"}), "corrupt");
  expectReadError(makeFile({"\0"sv, "a\xFF"}), "corrupt");
}

}  // namespace
}  // namespace anyswipe
