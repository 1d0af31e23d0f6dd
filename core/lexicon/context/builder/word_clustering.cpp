#include "core/lexicon/context/builder/word_clustering.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/lexicon/context/builder/sparse_counter.h"

namespace anyswipe {
namespace {

constexpr int kExchangePassCount = 6;
/// Bigram counts are raised to this power, so that collocations do not dominate the classes.
constexpr float kBigramCountExponent = 0.8F;
/// The weight of ln P(class | pattern), relative to the log likelihood of a word's bigrams.
constexpr double kPatternPriorWeight = 2.0;

class ExchangeClusterer {
 public:
  ExchangeClusterer(std::span<const ContextSample> samples, std::span<const ContextWord> patterns,
                    std::uint32_t classCount)
      : patterns_(patterns),
        classCount_(classCount),
        sides_{Side(patterns.size(), classCount), Side(patterns.size(), classCount)},
        selfCounts_(patterns.size()),
        patternClassCounts_(patterns.size()),
        gains_(classCount) {
    countBigrams(samples);
    initializeClasses();
  }

  /// Moves `word` to the class that gives the highest likelihood.
  void reassignWord(ContextWord word) {
    for (Side& side : sides_) {
      side.neighborClasses.clear();
      for (const auto [neighbor, count] : side.neighbors[word]) {
        side.neighborClasses.add(classes_[neighbor], count);
      }
    }
    updateCounts(word, -1);
    computeGains(word);
    classes_[word] = static_cast<std::uint16_t>(std::ranges::max_element(gains_) - gains_.begin());
    updateCounts(word, 1);
  }

  WordClasses finish() && { return {classCount_, std::move(classes_)}; }

 private:
  struct Neighbor {
    ContextWord word;
    int count;
  };

  /// The bigrams as seen from their first word, or from their second.
  struct Side {
    Side(std::size_t wordCount, std::size_t classCount)
        : neighbors(wordCount),
          wordTotals(wordCount),
          classTotals(classCount),
          pairCounts(classCount * classCount),
          neighborClasses(classCount) {}

    /// Indexed by word. A word is not its own neighbor.
    std::vector<std::vector<Neighbor>> neighbors;
    std::vector<int> wordTotals;
    std::vector<int> classTotals;
    /// Row-major, with a row for each neighbor's class.
    std::vector<int> pairCounts;
    /// The neighbors of the word that is being reassigned.
    SparseCounter<int> neighborClasses;
  };

  void countBigrams(std::span<const ContextSample> samples) {
    SparseCounter<float> successors(patterns_.size());
    int total = 0;
    while (!samples.empty()) {
      const ContextWord first = samples.front().window[0];
      successors.clear();
      for (; !samples.empty() && samples.front().window[0] == first; samples = samples.subspan(1)) {
        successors.add(samples.front().target, samples.front().weight);
      }
      for (const ContextWord second : successors.indices()) {
        const int count = std::max(
            1, static_cast<int>(std::lround(std::pow(successors[second], kBigramCountExponent))));
        total += count;
        sides_[0].wordTotals[first] += count;
        sides_[1].wordTotals[second] += count;
        if (first == second) {
          selfCounts_[first] = count;
        } else {
          sides_[0].neighbors[first].push_back({second, count});
          sides_[1].neighbors[second].push_back({first, count});
        }
      }
    }
    entropyTerms_.resize(total + 1);
    for (int count = 1; count <= total; ++count) entropyTerms_[count] = count * std::log(count);
  }

  /// The most frequent words get a class each, and every other word gets the class of its pattern.
  void initializeClasses() {
    for (std::size_t word = 0; word < patterns_.size(); ++word) {
      classes_.push_back((word < classCount_ ? word : patterns_[word]) % classCount_);
      patternClassCounts_[patterns_[word]].resize(classCount_);
      ++patternClassCounts_[patterns_[word]][classes_[word]];
    }
    for (Side& side : sides_) {
      for (std::size_t word = 0; word < patterns_.size(); ++word) {
        const std::size_t wordClass = classes_[word];
        side.classTotals[wordClass] += side.wordTotals[word];
        side.pairCounts[wordClass * classCount_ + wordClass] += selfCounts_[word];
        for (const auto [neighbor, count] : side.neighbors[word]) {
          side.pairCounts[classes_[neighbor] * classCount_ + wordClass] += count;
        }
      }
    }
    for (std::size_t count = 0; count <= patterns_.size(); ++count) {
      patternPriors_.push_back(kPatternPriorWeight * std::log(static_cast<double>(count) + 0.1));
    }
  }

  /// Adds the bigrams of `word` to the counts of its class, or removes them if `sign` is -1.
  void updateCounts(ContextWord word, int sign) {
    const std::size_t wordClass = classes_[word];
    patternClassCounts_[patterns_[word]][wordClass] += sign;
    for (std::size_t index = 0; index < sides_.size(); ++index) {
      Side& side = sides_[index];
      side.classTotals[wordClass] += sign * side.wordTotals[word];
      side.pairCounts[wordClass * classCount_ + wordClass] += sign * selfCounts_[word];
      for (const std::size_t neighborClass : side.neighborClasses.indices()) {
        const int change = sign * side.neighborClasses[neighborClass];
        side.pairCounts[neighborClass * classCount_ + wordClass] += change;
        sides_[1 - index].pairCounts[wordClass * classCount_ + neighborClass] += change;
      }
    }
  }

  [[nodiscard]] double computeIncrease(int count, int change) const {
    return entropyTerms_[count + change] - entropyTerms_[count];
  }

  /// Sets `gains_` to the increase in log likelihood from adding `word` to each class.
  void computeGains(ContextWord word) {
    const auto& [first, second] = sides_;
    for (std::size_t index = 0; index < classCount_; ++index) {
      // Both sides change a class's pair with itself, which the loop below counts separately.
      const int count = first.pairCounts[index * classCount_ + index];
      const int firstChange = first.neighborClasses[index];
      const int secondChange = second.neighborClasses[index];
      gains_[index] = computeIncrease(count, firstChange + secondChange + selfCounts_[word]) -
                      computeIncrease(count, firstChange) - computeIncrease(count, secondChange) -
                      computeIncrease(first.classTotals[index], first.wordTotals[word]) -
                      computeIncrease(second.classTotals[index], second.wordTotals[word]) +
                      patternPriors_[patternClassCounts_[patterns_[word]][index]];
    }
    for (const Side& side : sides_) {
      for (const std::size_t neighborClass : side.neighborClasses.indices()) {
        const int change = side.neighborClasses[neighborClass];
        const int* counts = &side.pairCounts[neighborClass * classCount_];
        for (std::size_t index = 0; index < classCount_; ++index) {
          gains_[index] += computeIncrease(counts[index], change);
        }
      }
    }
  }

  std::span<const ContextWord> patterns_;
  std::uint32_t classCount_;
  std::array<Side, 2> sides_;
  std::vector<int> selfCounts_;
  std::vector<std::uint16_t> classes_;
  /// For each pattern, how many of its words each class has.
  std::vector<std::vector<int>> patternClassCounts_;
  std::vector<double> patternPriors_;
  /// n ln n, for each count n.
  std::vector<double> entropyTerms_;
  std::vector<double> gains_;
};

}  // namespace

WordClasses clusterWords(std::span<const ContextSample> samples,
                         std::span<const ContextWord> patterns, std::uint32_t classCount,
                         const BuildProgressCallback& onProgress) {
  ExchangeClusterer clusterer(samples, patterns, classCount);
  for (int pass = 0; pass < kExchangePassCount; ++pass) {
    onProgress(static_cast<float>(pass) / kExchangePassCount);
    for (std::size_t word = 0; word < patterns.size(); ++word) {
      clusterer.reassignWord(static_cast<ContextWord>(word));
    }
  }
  return std::move(clusterer).finish();
}

}  // namespace anyswipe
