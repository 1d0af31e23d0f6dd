#include "core/lexicon/common_letters.h"

#include <algorithm>
#include <map>

#include "core/text/hangul.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// On WordEntry::frequency's logarithmic scale: a common word is at most 1,000 times rarer than the
/// most frequent word.
constexpr int kCommonFrequencyRange = 90;
/// Bounds the work for a list without counts, in which every word is common.
constexpr std::size_t kMaxSampledWordCount = 20'000;

}  // namespace

std::u32string findCommonLetters(const Lexicon& lexicon, int maxWordsPerOccurrence) {
  const int minFrequency = lexicon.trie().node(Trie::kRoot).maxFrequency - kCommonFrequencyRange;
  std::vector<WordId> commonWords;
  for (WordId word = 0; word < lexicon.size(); ++word) {
    if (lexicon.frequency(word) >= minFrequency) commonWords.push_back(word);
  }
  std::map<char32_t, std::int64_t> occurrenceCounts;
  std::int64_t sampledWordCount = 0;
  for (std::size_t i = 0; i < commonWords.size();
       i += 1 + commonWords.size() / kMaxSampledWordCount, ++sampledWordCount) {
    for (const char32_t letter :
         hangul::splitSyllables(toCodePoints(lexicon.foldedSpelling(commonWords[i]))))
      ++occurrenceCounts[letter];
  }
  std::u32string letters;
  for (const auto& [letter, count] : occurrenceCounts) {
    if (count * maxWordsPerOccurrence >= sampledWordCount && !isOptionalLetter(letter))
      letters += letter;
  }
  std::ranges::stable_sort(letters, std::greater(),
                           [&](char32_t letter) { return occurrenceCounts[letter]; });
  return letters;
}

}  // namespace anyswipe
