#include "core/layout_tools/typing_test.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "core/base/error.h"
#include "core/corpus/evaluation/matching.h"
#include "core/simulation/random.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

/// Rarer words would test spelling more than the layout.
constexpr std::size_t kPromptVocabularySize = 3000;

std::vector<std::u32string> splitNormalizedWords(std::string_view text, const Unicode& unicode) {
  std::vector<std::u32string> words;
  for (const std::string_view token : splitTokens(text)) {
    if (std::u32string word = normalizeToken(token, unicode); !word.empty())
      words.push_back(std::move(word));
  }
  return words;
}

/// Aligns all of `typed` with the prefix of `expected` that gives the lowest cost.
std::vector<WordState> alignWords(std::span<const std::u32string> expected,
                                  std::span<const std::u32string> typed) {
  // A skip costs less than an error, so that a correct word after two skipped ones matches.
  constexpr int kSkipCost = 1;
  constexpr int kErrorCost = 2;
  struct Alignment {
    int cost = 0;
    /// Index of the last matched word in `matches`, or -1.
    int lastMatch = -1;
    int matchCount = 0;
  };
  struct Match {
    std::size_t expectedIndex;
    int previous;
  };
  const auto getSortKey = [](const Alignment& alignment) {
    return std::pair(alignment.cost, -alignment.matchCount);
  };
  const auto addCost = [](Alignment alignment, int cost) {
    alignment.cost += cost;
    return alignment;
  };

  std::vector<Match> matches;
  std::vector<Alignment> row(expected.size() + 1);
  for (std::size_t i = 1; i < row.size(); ++i) row[i] = addCost(row[i - 1], kSkipCost);
  for (const std::u32string& word : typed) {
    Alignment diagonal = std::exchange(row[0], addCost(row[0], kErrorCost));
    for (std::size_t i = 0; i < expected.size(); ++i) {
      if (word == expected[i]) {
        matches.push_back({i, diagonal.lastMatch});
        diagonal.lastMatch = static_cast<int>(matches.size()) - 1;
        ++diagonal.matchCount;
      } else {
        diagonal.cost += kErrorCost;
      }
      const Alignment best = std::ranges::min(
          {diagonal, addCost(row[i], kSkipCost), addCost(row[i + 1], kErrorCost)}, {}, getSortKey);
      diagonal = std::exchange(row[i + 1], best);
    }
  }

  // A tie takes the longer prefix, so that an incorrect word advances the position.
  std::size_t prefixLength = 0;
  for (std::size_t i = 1; i < row.size(); ++i) {
    if (getSortKey(row[i]) <= getSortKey(row[prefixLength])) prefixLength = i;
  }
  std::vector<WordState> states(prefixLength, WordState::kIncorrect);
  states.resize(expected.size(), WordState::kPending);
  for (int match = row[prefixLength].lastMatch; match >= 0; match = matches[match].previous) {
    states[matches[match].expectedIndex] = WordState::kCorrect;
  }
  return states;
}

}  // namespace

std::vector<std::string> sampleWords(const WordSampler& wordSampler, const Layout& layout,
                                     std::size_t count, std::uint64_t seed,
                                     const Unicode& unicode) {
  // Weighted sampling without replacement (Efraimidis-Spirakis): sort by exponential variates whose
  // rates are the weights.
  Random random(seed);
  std::vector<std::pair<double, WordId>> keyedWords;
  for (const WordId word : wordSampler.getMostFrequentWords(kPromptVocabularySize)) {
    keyedWords.emplace_back(-std::log(1 - random.uniform()) / wordSampler.getProbability(word),
                            word);
  }
  std::ranges::sort(keyedWords);

  std::vector<std::string> sampled;
  std::set<std::string> seen;
  for (const auto& [sortKey, word] : keyedWords) {
    if (sampled.size() == count) break;
    const std::string_view spelling = wordSampler.lexicon()->spelling(word);
    const auto keyPath = computeWordKeyPath(spelling, layout, unicode);
    if (keyPath && keyPath->size() > 1 &&
        seen.insert(wordSampler.lexicon()->foldedSpelling(word)).second) {
      sampled.emplace_back(spelling);
    }
  }
  // Shuffle, because frequent words would otherwise tend to come first.
  for (std::size_t i = sampled.size(); i > 1; --i)
    std::swap(sampled[i - 1], sampled[random.uniformIndex(i)]);
  return sampled;
}

TypingResult scoreTypingTest(std::string_view prompt, std::string_view typed, double durationMs,
                             const Unicode& unicode) {
  const std::vector<std::u32string> expected = splitNormalizedWords(prompt, unicode);
  if (expected.empty()) throw Error("the prompt has no words");
  if (!(durationMs > 0)) throw Error("the time taken must be above 0");

  // The edit distance in words, then the negated count of correct characters, so that the minimum
  // is the best.
  using Cost = std::pair<int, int>;
  std::vector<Cost> row(expected.size() + 1);
  for (int i = 0; i < std::ssize(row); ++i) row[i] = {i, 0};
  const auto addEdit = [](Cost cost) { return Cost{cost.first + 1, cost.second}; };
  const std::vector<std::u32string> typedWords = splitNormalizedWords(typed, unicode);
  for (const std::u32string& word : typedWords) {
    Cost diagonal = std::exchange(row[0], addEdit(row[0]));
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const Cost matched{diagonal.first, diagonal.second - static_cast<int>(word.size()) - 1};
      const Cost best = std::min({word == expected[i] ? matched : addEdit(diagonal),
                                  addEdit(row[i]), addEdit(row[i + 1])});
      diagonal = std::exchange(row[i + 1], best);
    }
  }
  const auto [editCount, negatedCharacterCount] = row.back();
  return {computeWordsPerMinute(-negatedCharacterCount, durationMs),
          std::min(editCount / static_cast<double>(expected.size()), 1.0),
          alignWords(expected, typedWords)};
}

}  // namespace anyswipe
