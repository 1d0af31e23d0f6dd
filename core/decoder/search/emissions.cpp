#include "core/decoder/search/emissions.h"

namespace anyswipe {
namespace {

/// Steps are merged only while the probability that both emit a letter is below this.
constexpr float kMaxTwoLetterProbability = 0.01F;
/// About 1.5 key pitches. In a longer run, a fast swipe can pass two letters without raising the
/// gate for either.
constexpr int kMaxMergedStepCount = 3;

}  // namespace

void sumOverKeys(const Emissions& keyEmissions, const KeyMap& keys, Emissions& symbolEmissions) {
  symbolEmissions.resize(keyEmissions.stepCount(), static_cast<int>(keys.symbolCount()));
  for (int step = 0; step < keyEmissions.stepCount(); ++step) {
    symbolEmissions.blank(step) = keyEmissions.blank(step);
    std::ranges::fill(symbolEmissions.row(step), 0.0F);
  }
  for (std::size_t symbol = 0; symbol < keys.symbolCount(); ++symbol) {
    for (const auto [key, weight] : keys.getKeys(static_cast<Symbol>(symbol))) {
      for (int step = 0; step < keyEmissions.stepCount(); ++step) {
        symbolEmissions.row(step)[symbol] += weight * keyEmissions.row(step)[key];
      }
    }
  }
}

void mergeLowActivitySteps(const Emissions& original, Emissions& merged) {
  const int labelCount = static_cast<int>(original.row(0).size());
  merged.resize(original.stepCount(), labelCount);
  int mergedCount = 0;
  for (int step = 0; step < original.stepCount(); ++mergedCount) {
    const std::span<float> row = merged.row(mergedCount);
    std::ranges::copy(original.row(step), row.begin());
    float blank = original.blank(step);
    const int end = std::min(step + kMaxMergedStepCount, original.stepCount());
    for (++step; step < end && (1 - blank) * (1 - original.blank(step)) < kMaxTwoLetterProbability;
         ++step) {
      const std::span<const float> next = original.row(step);
      const float nextBlank = original.blank(step);
      for (int i = 0; i < labelCount; ++i)
        row[i] = row[i] * (nextBlank + next[i]) + blank * next[i];
      blank *= nextBlank;
    }
    merged.blank(mergedCount) = blank;
  }
  merged.resize(mergedCount, labelCount);
}

}  // namespace anyswipe
