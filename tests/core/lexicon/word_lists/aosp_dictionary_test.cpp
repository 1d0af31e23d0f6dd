#include "core/lexicon/word_lists/aosp_dictionary.h"

#include <algorithm>
#include <string>

#include "core/lexicon/lexicon_file.h"
#include "native/files.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

std::string toBytes(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes += static_cast<char>(value);
  return bytes;
}

std::string makeAospHeader(int version, const std::string& attributes = "") {
  return toBytes({0x9B, 0xC1, 0x3A, 0xFE, version >> 8, version & 0xFF, 0, 0, 0, 0, 0,
                  static_cast<int>(12 + attributes.size())}) +
         attributes;
}

/// "to" with a shortcut, two bigrams and the children "toé" (decomposed) and "toż"; an offensive
/// "x"; and "y", which is not a word.
std::string makeAospTrie() {
  return toBytes({3}) + toBytes({0x7C, 't', 'o', 0x1F, 200, 17}) +
         toBytes({0, 5, 0x0F, 'z', 0x1F}) + toBytes({0x95, 9, 0x25, 0, 9}) +
         toBytes({0x11, 'x', 90}) + toBytes({0x12, 'y', 80}) + toBytes({2}) +
         toBytes({0x30, 'e', 0, 0x03, 0x01, 0x1F, 70}) + toBytes({0x10, 0, 0x01, 0x7C, 0});
}

void expectAospError(const std::string& bytes, const std::string& message) {
  EXPECT_THAT([&] { parseWordList(bytes, nativeUnicode()); }, test::throwsError(message));
}

TEST(AospDictionary, ReadsFrequenciesFlagsAndLocale) {
  const WordList list =
      parseWordList(makeAospHeader(202, "locale\x1Fpl_PL\x1F") + makeAospTrie(), nativeUnicode());
  EXPECT_EQ(list.metadata.language, "pl");
  EXPECT_THAT(list.entries, testing::ElementsAre(WordEntry{"to", 200}, WordEntry{"toé", 70},
                                                 WordEntry{"toż", 0, ProfanityLevel::kSlur},
                                                 WordEntry{"x", 90, ProfanityLevel::kSwearWord}));
}

TEST(AospDictionary, Version2NeverOffersAFlaggedWord) {
  EXPECT_EQ(parseWordList(makeAospHeader(2) + makeAospTrie(), nativeUnicode()).entries.back(),
            (WordEntry{"x", 90, ProfanityLevel::kSlur}));
}

TEST(AospDictionary, AppliesTheCodePointTable) {
  const std::string header =
      makeAospHeader(201, "codePointTable\x1F" + toBytes({0, 0x04, 0x34, 0, 0x04, 0x30, 0x1F}));
  EXPECT_THAT(
      parseWordList(header + toBytes({1, 0x30, 0x20, 0x21, 0x1F, 9}), nativeUnicode()).entries,
      testing::ElementsAre(WordEntry{"да", 9}));
  expectAospError(header + toBytes({1, 0x10, 0x22, 9}), "invalid character code");
}

TEST(AospDictionary, RejectsEveryTruncation) {
  const std::string bytes = makeAospHeader(202, "locale\x1Fpl\x1F") + makeAospTrie();
  for (std::size_t size = 4; size < bytes.size(); ++size) {
    expectAospError(bytes.substr(0, size), "of the AOSP binary dictionary: the file is truncated");
  }
}

TEST(AospDictionary, RejectsSharedSubtreesThatWouldExpandExponentially) {
  std::string bytes = makeAospHeader(202);
  for (int depth = 0; depth < 60; ++depth) bytes += toBytes({2, 0x40, 'a', 4, 0x40, 'b', 1});
  expectAospError(bytes + toBytes({1, 0x10, 'c', 9}),
                  "byte 432 of the AOSP binary dictionary: two");
}

TEST(AospDictionary, RejectsOverlongWordAndUnsupportedVersion) {
  std::string bytes = makeAospHeader(202);
  for (int depth = 0; depth < 100'000; ++depth) bytes += toBytes({1, 0x40, 'a', 1});
  expectAospError(bytes, "limit of 64 letters");
  expectAospError(makeAospHeader(403), "format version 403 is not supported");
}

TEST(AospDictionary, RealFileMatchesItsCombinedSource) {
  SKIP_WITHOUT_DATA();
  const auto directory = test::getTestDataDirectory() / "aosp";
  const auto binary = loadLexicon(directory / "main_es.dict");
  const auto source = loadLexicon(directory / "es_wordlist.combined.gz");
  EXPECT_EQ(binary->size(), source->size());
  EXPECT_TRUE(writeLexicon(*binary) == writeLexicon(*source));
  EXPECT_EQ(loadLexicon(directory / "main_hu.dict")->findWordsByPath(U"előtt").size(), 1);
}

}  // namespace
}  // namespace anyswipe
