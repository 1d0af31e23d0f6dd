#pragma once

#include <cstdint>
#include <span>

namespace anyswipe {

/// The penalty of a weight w is l1 · |w| + l2 · w² / 2.
struct WeightPenalty {
  float l1;
  float l2;
};

/// A column of one row of a ContextTable.
struct RowCell {
  std::uint16_t column = 0;
  float observedCount = 0;
  /// The count that the earlier tables predict. It must be positive.
  float expectedCount = 0;
  /// Set by fitRow, in nats.
  float weight = 0;
  /// Set by fitRow: how much the weight increases the penalized log likelihood.
  float gain = 0;
};

/// Fits the weights of `cells` by penalized maximum likelihood, and returns the row's bias.
/// `totalCount` is the sum of the observed counts of all columns, including those without a cell,
/// and also the sum of their expected counts.
float fitRow(std::span<RowCell> cells, float totalCount, WeightPenalty penalty);

}  // namespace anyswipe
