#include "core/lexicon/context/builder/row_fitting.h"

#include <algorithm>
#include <cmath>

namespace anyswipe {
namespace {

/// Solves observed − expected · e^w = l1 · sign(w) + l2 · w. Newton's method starts at an upper
/// bound of w, from which it converges monotonically.
float fitWeight(float observed, float expected, WeightPenalty penalty) {
  constexpr float kMaxMagnitude = 10;
  if (std::abs(observed - expected) <= penalty.l1) return 0;
  const bool isPositive = observed > expected;
  const float target = observed + (isPositive ? -penalty.l1 : penalty.l1);
  float weight = isPositive
                     ? std::min(std::log(target / expected), target / penalty.l2)
                     : std::min(std::log((target + kMaxMagnitude * penalty.l2) / expected), 0.0F);
  for (int iteration = 0; iteration < 8; ++iteration) {
    const float fitted = expected * std::exp(weight);
    const float step = (target - fitted - penalty.l2 * weight) / (fitted + penalty.l2);
    weight += step;
    if (std::abs(step) < 0.05F) break;
  }
  return weight;
}

}  // namespace

float fitRow(std::span<RowCell> cells, float totalCount, WeightPenalty penalty) {
  constexpr int kMaxIterationCount = 10;
  double otherCount = totalCount;
  for (const RowCell& cell : cells) otherCount -= cell.expectedCount;
  float bias = 0;
  // Newton's method on the bias, with each weight at its optimum.
  for (int iteration = 1;; ++iteration) {
    const float scale = std::exp(bias);
    double fittedTotal = scale * std::max(otherCount, 0.0);
    double curvature = fittedTotal + 1e-6;
    for (RowCell& cell : cells) {
      const float expected = scale * cell.expectedCount;
      cell.weight = fitWeight(cell.observedCount, expected, penalty);
      const float fitted = expected * std::exp(cell.weight);
      cell.gain = cell.weight * (cell.observedCount - penalty.l2 * cell.weight / 2) -
                  penalty.l1 * std::abs(cell.weight) - (fitted - expected);
      fittedTotal += fitted;
      curvature += cell.weight == 0 ? fitted : fitted * penalty.l2 / (fitted + penalty.l2);
    }
    const auto step = static_cast<float>((totalCount - fittedTotal) / curvature);
    if (std::abs(step) < 0.05F || iteration == kMaxIterationCount) return bias;
    const float maxStep = 2 / static_cast<float>(iteration + 1);
    bias += std::clamp(step, -maxStep, maxStep);
  }
}

}  // namespace anyswipe
