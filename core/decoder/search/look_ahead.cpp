#include "core/decoder/search/look_ahead.h"

#include <bit>
#include <cmath>

namespace anyswipe {
namespace {

/// A swipe can stop early or overshoot, so every final letter has at least this probability.
constexpr float kMinEndingProbability = 1e-4F;
/// The last letter can be emitted at any step after which "only blanks follow" is more probable
/// than this.
constexpr float kMinBlankSuffixProbability = 0.02F;

}  // namespace

LookAhead::LookAhead(float frequencyWeight) {
  for (std::size_t frequency = 0; frequency < frequencyFactors_.size(); ++frequency) {
    frequencyFactors_[frequency] =
        std::exp(frequencyWeight * (static_cast<float>(frequency) - 255));
  }
  resetEndingFactors();
}

int LookAhead::computeEndingFactors(const Emissions& symbolEmissions) {
  std::array<float, Trie::kLastSymbolBits> endingProbabilities{};
  int firstStep = symbolEmissions.stepCount() - 1;
  float blankSuffixProbability = 1;
  for (int step = firstStep; step >= 0 && blankSuffixProbability > kMinEndingProbability; --step) {
    if (blankSuffixProbability > kMinBlankSuffixProbability) firstStep = step;
    const std::span<const float> symbols = symbolEmissions.row(step);
    for (std::size_t symbol = 0; symbol < symbols.size(); ++symbol) {
      endingProbabilities[symbol % endingProbabilities.size()] +=
          symbols[symbol] * blankSuffixProbability;
    }
    blankSuffixProbability *= symbolEmissions.blank(step);
  }
  const float maxProbability =
      std::max(std::ranges::max(endingProbabilities), kMinEndingProbability);
  for (std::size_t byte = 0; byte < endingFactors_.size(); ++byte) {
    std::array<float, 256>& table = endingFactors_[byte];
    table[0] = kMinEndingProbability;
    for (unsigned bits = 1; bits < table.size(); ++bits) {
      table[bits] =
          std::max(table[bits & (bits - 1)],
                   endingProbabilities[8 * byte + std::countr_zero(bits)] / maxProbability);
    }
  }
  return firstStep;
}

void LookAhead::resetEndingFactors() {
  for (std::array<float, 256>& table : endingFactors_) table.fill(1);
}

}  // namespace anyswipe
