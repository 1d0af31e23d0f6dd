#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/lexicon/context/builder/context_samples.h"
#include "core/lexicon/context/context_table.h"

namespace anyswipe {

/// Computes how often a partly trained model expects each class and word among some samples.
class CountPredictor {
 public:
  /// `wordProbabilities` is the unigram distribution. All arguments must outlive this object.
  CountPredictor(std::span<const ContextTable> tables, const WordClasses& classes,
                 std::span<const double> wordProbabilities);

  /// `samples` must share their rows in every table whose columns are words.
  void predictCounts(std::span<const ContextSample> samples);

  [[nodiscard]] float getClassCount(std::uint16_t wordClass) const {
    return classCounts_[wordClass];
  }
  [[nodiscard]] float getWordCount(ContextWord word) const {
    return classCounts_[classes_.byWord[word]] * wordShares_[word] * wordCountScale_;
  }

 private:
  /// The product of the factors of the tables up to one of them, for the keys last seen.
  struct PartialProduct {
    const ContextTable* table;
    std::optional<std::uint32_t> key;
    std::vector<float> values;
  };

  /// Returns the unnormalized probability of each class after `window`.
  const std::vector<float>& computeClassScores(const ContextWindow& window);
  void updateWordShares(const ContextWindow& window);
  [[nodiscard]] float getFactor(int weight) const { return factors_[weight + kMaxWeight]; }

  static constexpr int kMaxWeight = 128;

  const WordClasses& classes_;
  std::vector<float> factors_;
  std::vector<float> classProbabilities_;
  std::vector<PartialProduct> classProducts_;
  std::vector<float> classCounts_;

  std::vector<const ContextTable*> wordTables_;
  std::vector<std::optional<std::uint32_t>> wordRows_;
  /// P(word | class).
  std::vector<float> baseWordShares_;
  /// `baseWordShares_` times the factors of `wordRows_`, and their sum for each class.
  std::vector<float> wordShares_;
  std::vector<double> classShareSums_;
  float wordCountScale_ = 1;
};

}  // namespace anyswipe
