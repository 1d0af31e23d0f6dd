#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/layout_tools/score/layout_score.h"
#include "wasm/tools/bindings/jobs.h"

namespace anyswipe {

/// One worker's part of a layout score. Every worker simulates batches of swipes, and one of them
/// accumulates all batches in order, so that the score does not depend on the number of workers.
class BatchScorer {
 public:
  explicit BatchScorer(const JobInputs& inputs);

  /// Simulates a swipe. If it returns a network input, finish() must be called with the output.
  const EncoderInput* begin(std::uint64_t swipeIndex);
  void finish(std::span<const float> encoderOutput);
  /// Returns the serialized results since the previous call, for addBatch() of any BatchScorer.
  std::string takeBatch();

  void addBatch(const std::string& batch);
  [[nodiscard]] Json getReport() const;

 private:
  SwipeSimulation simulation_;
  Json batch_ = Json::array();
  LayoutScoreAccumulator accumulator_;
};

}  // namespace anyswipe
