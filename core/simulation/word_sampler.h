#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/layout/key_path.h"
#include "core/lexicon/lexicon.h"

namespace anyswipe {

/// Samples a lexicon's words in proportion to their frequency. Profane words are excluded, as are
/// one-letter words, which are tapped rather than swiped.
class WordSampler {
 public:
  /// Throws an Error if `lexicon` has no eligible word.
  explicit WordSampler(std::shared_ptr<const Lexicon> lexicon);

  [[nodiscard]] const std::shared_ptr<const Lexicon>& lexicon() const { return lexicon_; }
  /// Returns the probability that a sample is `word`.
  [[nodiscard]] double getProbability(WordId word) const;
  /// The inverse cumulative distribution function. `quantile` is from 0 to 1.
  [[nodiscard]] WordId getWordAtQuantile(double quantile) const;
  /// Returns up to `count` words, in descending order of frequency.
  [[nodiscard]] std::span<const WordId> getMostFrequentWords(std::size_t count) const;

 private:
  std::shared_ptr<const Lexicon> lexicon_;
  std::vector<WordId> words_;
  std::vector<double> cumulativeWeights_;
};

}  // namespace anyswipe
