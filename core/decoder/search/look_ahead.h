#pragma once

#include <algorithm>
#include <array>

#include "core/decoder/search/emissions.h"
#include "core/lexicon/trie.h"

namespace anyswipe {

/// The beam search's heuristic for a trie node, as a factor of at most 1. It is the product of a
/// frequency factor, for the most frequent word in the subtree, and an ending factor, for how well
/// the last letter of any word in the subtree matches the end of the swipe.
class LookAhead {
 public:
  /// `frequencyWeight` is in nats per unit of word frequency.
  explicit LookAhead(float frequencyWeight);

  /// Computes the ending factors, and returns the first step at which the last letter may be
  /// emitted. The search must call resetEndingFactors() at that step, or the last letter would be
  /// counted twice.
  int computeEndingFactors(const Emissions& symbolEmissions);
  void resetEndingFactors();

  [[nodiscard]] float computeFactor(const Trie::Node& node) const {
    const auto getEndingFactor = [&](unsigned byte) {
      return endingFactors_[byte][node.lastSymbolMask >> (8 * byte) & 0xFFU];
    };
    return frequencyFactors_[node.maxFrequency] *
           std::max(std::max(getEndingFactor(0), getEndingFactor(1)),
                    std::max(getEndingFactor(2), getEndingFactor(3)));
  }

 private:
  std::array<float, 256> frequencyFactors_{};
  /// For each byte of `lastSymbolMask` and each value of that byte, the maximum ending
  /// factor among its set bits.
  std::array<std::array<float, 256>, 4> endingFactors_{};
};

}  // namespace anyswipe
