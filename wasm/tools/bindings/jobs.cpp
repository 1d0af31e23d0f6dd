#include "wasm/tools/bindings/jobs.h"

#include <utility>

#include "core/layout_tools/reports.h"

namespace anyswipe {
namespace {

/// One step runs either a whole search, or one simulated swipe of an evaluation batch.
class OptimizationJob final : public Job {
 public:
  OptimizationJob(const JobInputs& inputs, const OptimizerOptions& options)
      : optimizer_(inputs.layout, inputs.words, options, inputs.unicode),
        simulation_(inputs.layout, inputs.words, inputs.model, inputs.unicode),
        round_(optimizer_.startNextRound()) {}

  const EncoderInput* begin() override {
    if (const auto* search = std::get_if<Optimizer::AnnealingRun>(&round_[taskIndex_])) {
      optimizer_.reportResult(optimizer_.run(*search));
      endTask();
      return nullptr;
    }
    const auto& batch = std::get<Optimizer::EvaluationBatch>(round_[taskIndex_]);
    if (batch.layout != simulatedLayout_) simulation_.setLayout(*batch.layout);
    simulatedLayout_ = batch.layout;
    const EncoderInput* input = simulation_.prepare(
        {batch.firstSwipeId.series, batch.firstSwipeId.index + results_.size()});
    if (input == nullptr) finish({});
    return input;
  }

  void finish(std::span<const float> output) override {
    results_.push_back(simulation_.finish(output));
    const auto& batch = std::get<Optimizer::EvaluationBatch>(round_[taskIndex_]);
    if (results_.size() < batch.swipeCount) return;
    optimizer_.reportResult(batch, std::exchange(results_, {}));
    endTask();
  }

  [[nodiscard]] bool isDone() const override { return round_.empty(); }
  [[nodiscard]] float getProgress() const override { return optimizer_.getProgress(); }
  [[nodiscard]] Json getReport() const override { return toJson(optimizer_.getBestResult()); }

 private:
  void endTask() {
    if (++taskIndex_ < round_.size()) return;
    round_ = optimizer_.startNextRound();
    taskIndex_ = 0;
  }

  Optimizer optimizer_;
  SwipeSimulation simulation_;
  std::vector<Optimizer::Task> round_;
  std::size_t taskIndex_ = 0;
  std::shared_ptr<const Layout> simulatedLayout_;
  std::vector<SimulationResult> results_;
};

class InspectionJob final : public Job {
 public:
  InspectionJob(const JobInputs& inputs, std::vector<Point> points)
      : lexicon_(inputs.words->lexicon()),
        model_(inputs.model),
        unicode_(inputs.unicode),
        decoder_(inputs.layout, lexicon_, unicode_),
        points_(std::move(points)) {
    decoder_.setModel(model_);
  }

  const EncoderInput* begin() override { return &decoder_.prepare(points_); }
  void finish(std::span<const float> output) override {
    const std::vector<Candidate> candidates = decoder_.finish(output, {.useContext = false});
    result_ = toJson(inspectDecode(points_, output, candidates, decoder_.layout(), *lexicon_,
                                   *model_, unicode_));
  }

  [[nodiscard]] bool isDone() const override { return !result_.is_null(); }
  [[nodiscard]] float getProgress() const override { return isDone() ? 1 : 0; }
  [[nodiscard]] Json getReport() const override { return result_; }

 private:
  std::shared_ptr<const Lexicon> lexicon_;
  std::shared_ptr<const Model> model_;
  const Unicode& unicode_;
  Decoder decoder_;
  std::vector<Point> points_;
  Json result_;
};

}  // namespace

std::shared_ptr<Job> makeOptimizationJob(const JobInputs& inputs, const OptimizerOptions& options) {
  return std::make_shared<OptimizationJob>(inputs, options);
}

std::shared_ptr<Job> makeInspectionJob(const JobInputs& inputs, std::vector<Point> points) {
  return std::make_shared<InspectionJob>(inputs, std::move(points));
}

}  // namespace anyswipe
