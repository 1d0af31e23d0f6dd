#pragma once

#include <map>
#include <string>

#include "core/simulation/word_sampler.h"

namespace anyswipe {

/// Layout-independent letter statistics for the surrogate cost. A letter is identified by its key
/// index, and each weight is a fraction of all swipes.
struct ConfusionWeights {
  using Weights = std::map<std::u16string, float>;

  /// For two letters, the swipes that may be misread if their keys are close together.
  Weights pairs;
  /// For three letters, the swipes that may be misread if the second key lies between the first and
  /// the third.
  Weights triples;
  /// For two letters, how often a swipe moves from the first to the second.
  Weights bigrams;
};

/// Sums the weights over all pairs of frequent words that differ by one edit.
ConfusionWeights computeConfusionWeights(const Layout& layout, const WordSampler& wordSampler,
                                         const Unicode& unicode);

}  // namespace anyswipe
