#pragma once

#include <span>
#include <vector>

#include "core/layout/key_map.h"

namespace anyswipe {

/// A CTC emission matrix: for each step of a swipe, the probability of the blank and of each label.
/// A label is either a key or a lexicon symbol.
class Emissions {
 public:
  /// Reuses the storage. The caller must then set every value.
  void resize(int stepCount, int labelCount) {
    labelCount_ = labelCount;
    blank_.resize(stepCount);
    values_.resize(static_cast<std::size_t>(stepCount) * labelCount);
  }

  [[nodiscard]] int stepCount() const { return static_cast<int>(blank_.size()); }
  [[nodiscard]] float blank(int step) const { return blank_[step]; }
  float& blank(int step) { return blank_[step]; }
  [[nodiscard]] std::span<const float> row(int step) const {
    return std::span(values_).subspan(step * labelCount_, labelCount_);
  }
  std::span<float> row(int step) {
    return std::span(values_).subspan(step * labelCount_, labelCount_);
  }

 private:
  std::size_t labelCount_ = 0;
  std::vector<float> blank_;
  std::vector<float> values_;
};

/// Sets each symbol's probability to the weighted sum of the probabilities of its keys.
void sumOverKeys(const Emissions& keyEmissions, const KeyMap& keys, Emissions& symbolEmissions);

/// Merges adjacent steps that are unlikely to contain more than one letter in total. This roughly
/// halves the number of steps to search.
void mergeLowActivitySteps(const Emissions& original, Emissions& merged);

}  // namespace anyswipe
