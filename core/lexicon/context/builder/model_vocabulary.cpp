#include "core/lexicon/context/builder/model_vocabulary.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/lexicon/context/context_file.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr std::uint32_t kMinOccurrenceCount = 3;
/// A pattern must stand for at least this many distinct words.
constexpr std::size_t kMinWordsPerPattern = 10;
constexpr std::size_t kMaxPatternCount = 3000;

std::u32string listLetterCases(const TextCorpus& corpus, const Unicode& unicode) {
  std::set<char32_t> letters;
  for (const CorpusWord& word : corpus.words) {
    for (const char32_t letter : toCodePoints(word.spelling)) letters.insert(letter);
  }
  std::u32string letterCases;
  for (const char32_t letter : letters) {
    const char32_t lowercase = foldLetter(letter, unicode, corpus.language);
    if (lowercase != letter) letterCases += {letter, lowercase};
  }
  return letterCases;
}

/// Puts the reserved words before `spellings`.
ContextVocabulary createVocabulary(const std::vector<std::string>& spellings,
                                   std::u32string_view letterCases) {
  std::string lines = ".\n,\n#\n*\n";
  for (const std::string& spelling : spellings) (lines += spelling) += '\n';
  return {std::move(lines), letterCases};
}

std::vector<std::string> selectPatterns(std::span<const CorpusWord* const> rareWords,
                                        std::u32string_view letterCases) {
  const ContextVocabulary emptyVocabulary = createVocabulary({}, letterCases);
  std::unordered_map<std::string, std::size_t> wordCounts;
  for (const CorpusWord* word : rareWords) {
    for (std::string& pattern : emptyVocabulary.listPatterns(word->spelling)) {
      ++wordCounts[std::move(pattern)];
    }
  }
  wordCounts.erase("*");
  const std::size_t minCount = std::max(kMinWordsPerPattern, rareWords.size() / kMaxPatternCount);
  std::vector<std::string> patterns;
  for (const auto& [pattern, count] : wordCounts) {
    if (count >= 2 * minCount) patterns.push_back(pattern);
  }
  // Longer patterns may leave a shorter one with too few words to estimate it.
  const ContextVocabulary vocabulary = createVocabulary(patterns, letterCases);
  std::vector<std::size_t> matchCounts(vocabulary.size());
  for (const CorpusWord* word : rareWords) ++matchCounts[vocabulary.findPattern(word->spelling)];
  std::erase_if(patterns, [&](const std::string& pattern) {
    return matchCounts[vocabulary.findTarget(pattern)] < minCount;
  });
  return patterns;
}

/// Returns the cost of each word of `vocabulary` as the next word of `corpus`.
std::vector<std::uint8_t> computeWordCosts(const ContextVocabulary& vocabulary,
                                           std::span<const CorpusWord* const> corpusWords) {
  std::vector<double> counts(vocabulary.size());
  for (const CorpusWord* word : corpusWords) {
    counts[vocabulary.findTarget(word->spelling)] += word->weightedCount;
  }
  const double total = std::accumulate(counts.begin(), counts.end(), 1e-9);
  std::vector<std::uint8_t> costs;
  costs.reserve(counts.size());
  for (const double count : counts) costs.push_back(quantizeCost(count / total));
  return costs;
}

/// Returns the base letters of `spelling`, without apostrophes and repeats.
std::u32string getSwipedLetters(std::string_view spelling, const Unicode& unicode) {
  std::u32string letters;
  for (const char32_t letter : foldText(spelling, unicode)) {
    if (letter != '\'') letters += getBaseLetters(letter, unicode);
  }
  letters.erase(std::ranges::unique(letters).begin(), letters.end());
  return letters;
}

std::vector<bool> findAmbiguousWords(const ModelVocabulary& vocabulary, const Unicode& unicode) {
  constexpr float kMaxLogFrequencyRatio = 5;
  std::vector<bool> isAmbiguous(vocabulary.words.size());
  std::unordered_map<std::u32string, std::size_t> mostFrequentWords;
  for (std::size_t word = 0; word < vocabulary.words.size(); ++word) {
    const std::string_view spelling = vocabulary.words.spelling(static_cast<ContextWord>(word));
    const std::size_t mostFrequent =
        mostFrequentWords.try_emplace(getSwipedLetters(spelling, unicode), word).first->second;
    const int costDifference = vocabulary.costs[word] - vocabulary.costs[mostFrequent];
    if (word != mostFrequent &&
        kNatsPerContextStep * static_cast<float>(costDifference) <= kMaxLogFrequencyRatio) {
      isAmbiguous[word] = true;
      isAmbiguous[mostFrequent] = true;
    }
  }
  return isAmbiguous;
}

}  // namespace

std::uint8_t quantizeCost(double probability) {
  return static_cast<std::uint8_t>(
      std::min(std::round(-std::log(probability) / kNatsPerContextStep), kUnpredictableWord - 1.0));
}

ModelVocabulary selectModelVocabulary(const TextCorpus& corpus, std::size_t maxWordCount,
                                      const Unicode& unicode) {
  ModelVocabulary result;
  result.letterCases = listLetterCases(corpus, unicode);
  std::vector<const CorpusWord*> corpusWords;
  for (const CorpusWord& word : std::span(corpus.words).subspan(TextCorpus::kFirstWord)) {
    if (word.count > 0) corpusWords.push_back(&word);
  }
  const auto rareWords = std::ranges::stable_partition(
      corpusWords, [](const CorpusWord* word) { return word->count >= kMinOccurrenceCount; });
  std::ranges::stable_sort(corpusWords.begin(), rareWords.begin(), std::greater(),
                           &CorpusWord::weightedCount);
  const std::size_t wordCount = std::min({maxWordCount, corpusWords.size() - rareWords.size(),
                                          ContextVocabulary::kMaxSize - 2 * kMaxPatternCount - 4});

  std::vector<std::string> spellings =
      selectPatterns(std::span(corpusWords).subspan(wordCount), result.letterCases);
  for (const CorpusWord* word : std::span(corpusWords).first(wordCount)) {
    spellings.push_back(word->spelling);
  }
  // Frequent words get small indices, and words of one cost are in the order for front coding.
  const ContextVocabulary unsorted = createVocabulary(spellings, result.letterCases);
  const std::vector<std::uint8_t> unsortedCosts = computeWordCosts(unsorted, corpusWords);
  std::ranges::sort(spellings);
  std::ranges::stable_sort(spellings, {}, [&](const std::string& spelling) {
    return unsortedCosts[unsorted.findTarget(spelling)];
  });
  result.words = createVocabulary(spellings, result.letterCases);
  result.costs = computeWordCosts(result.words, corpusWords);
  result.isAmbiguous = findAmbiguousWords(result, unicode);

  for (std::size_t index = 0; index < result.words.size(); ++index) {
    const auto word = static_cast<ContextWord>(index);
    const std::string_view spelling = result.words.spelling(word);
    const bool isWord = word > ContextVocabulary::kUnknown && !spelling.contains('*');
    result.patterns.push_back(isWord ? result.words.findPattern(spelling) : word);
  }
  result.targets = {ContextVocabulary::kSentenceStart, ContextVocabulary::kComma,
                    ContextVocabulary::kCode};
  result.historyWords = result.targets;
  for (const CorpusWord& word : std::span(corpus.words).subspan(TextCorpus::kFirstWord)) {
    result.targets.push_back(result.words.findTarget(word.spelling));
    result.historyWords.push_back(result.words.findHistoryWord(word.spelling, false, unicode));
  }
  return result;
}

}  // namespace anyswipe
