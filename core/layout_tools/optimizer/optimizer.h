// Searches for a better assignment of a layout's letters to its keys. A cheap surrogate cost
// proposes layouts, and the real decoder evaluates them. The caller runs the tasks, and may use
// several threads:
//
//   for (auto tasks = optimizer.startNextRound(); !tasks.empty();
//        tasks = optimizer.startNextRound()) {
//     for (const auto& task : tasks) {
//       if (const auto* annealingRun = std::get_if<Optimizer::AnnealingRun>(&task)) {
//         optimizer.reportResult(optimizer.run(*annealingRun));
//       } else {
//         const auto& batch = std::get<Optimizer::EvaluationBatch>(task);
//         optimizer.reportResult(batch, simulateBatch(batch));  // uses SwipeSimulation
//       }
//     }
//   }
//
// If results are reported in task order, the same options always give the same layout.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/layout_tools/score/layout_score.h"

namespace anyswipe {

struct OptimizerOptions {
  /// The indices of the layout's keys whose letters must not move.
  std::vector<int> pinnedKeys = {};
  /// The weights of the three objectives. Only their ratios matter.
  float accuracyWeight = 1;
  float speedWeight = 0;
  float similarityWeight = 0;
  /// Scales the amount of work. 1 takes about a minute on one core in a browser.
  float searchBudget = 1;
  std::uint64_t seed = 1;
};

class Optimizer {
 public:
  /// One simulated annealing run on the surrogate cost, which takes a few tenths of a second.
  struct AnnealingRun {
    std::uint64_t seed = 0;
  };
  /// For each key, the index of the initial layout's key whose letters it now has.
  using Placement = std::vector<int>;
  /// A few hundred simulated swipes on one layout, with consecutive indices from `firstSwipeId`.
  struct EvaluationBatch {
    std::size_t candidateIndex = 0;
    std::shared_ptr<const Layout> layout;
    SimulatedSwipeId firstSwipeId;
    std::size_t swipeCount = 0;
  };
  using Task = std::variant<AnnealingRun, EvaluationBatch>;

  struct Result {
    Layout layout;
    /// Set once the decoder has evaluated `layout`. `initialScore` is the initial layout's score on
    /// the same swipes.
    std::optional<LayoutScore> score;
    std::optional<LayoutScore> initialScore;
  };

  /// Throws an Error if an option is out of range, or if fewer than two keys are movable.
  Optimizer(const Layout& initialLayout, std::shared_ptr<const WordSampler> wordSampler,
            const OptimizerOptions& options, const Unicode& unicode);
  Optimizer(Optimizer&&) noexcept;
  ~Optimizer();

  /// Returns the next round's tasks, or none when the search is finished. Every task of the
  /// previous round must have been reported.
  std::vector<Task> startNextRound();
  /// Thread-safe, including while another thread calls reportResult.
  [[nodiscard]] Placement run(const AnnealingRun& annealingRun) const;
  void reportResult(const Placement& placement);
  void reportResult(const EvaluationBatch& batch, std::span<const SimulationResult> results);

  [[nodiscard]] Result getBestResult() const;
  /// Returns the completed fraction of the work, from 0 to 1.
  [[nodiscard]] float getProgress() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace anyswipe
