// Long computations, divided into steps so that JavaScript can run the network within each step.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/base/json.h"
#include "core/layout_tools/optimizer/optimizer.h"

namespace anyswipe {

class Job {
 public:
  virtual ~Job() = default;

  /// Starts a step. If it returns a network input, finish() must be called with the output.
  virtual const EncoderInput* begin() = 0;
  virtual void finish(std::span<const float> encoderOutput) = 0;

  [[nodiscard]] virtual bool isDone() const = 0;
  /// From 0 to 1.
  [[nodiscard]] virtual float getProgress() const = 0;
  /// Returns the partial result. At least one step must have run.
  [[nodiscard]] virtual Json getReport() const = 0;
};

struct JobInputs {
  const Layout& layout;
  std::shared_ptr<const WordSampler> words;
  std::shared_ptr<const Model> model;
  const Unicode& unicode;
};

std::shared_ptr<Job> makeOptimizationJob(const JobInputs& inputs, const OptimizerOptions& options);
std::shared_ptr<Job> makeInspectionJob(const JobInputs& inputs, std::vector<Point> points);

}  // namespace anyswipe
