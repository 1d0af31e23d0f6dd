#include "core/layout_tools/optimizer/optimizer.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/error.h"
#include "core/layout_tools/optimizer/surrogate.h"

namespace anyswipe {
namespace {

constexpr float kMaxSearchBudget = 1000;
// These counts apply at a `searchBudget` of 1.
constexpr float kAnnealingRunCount = 24;
constexpr float kMaxCandidateLayoutCount = 8;
constexpr float kHalvingSwipeCount = 50'000;
constexpr float kValidationSwipeCount = 5'000;

constexpr std::size_t kBatchSwipeCount = 250;
/// An annealing run takes about as long as decoding this many swipes.
constexpr float kAnnealingRunCost = 500;

void validateOptions(const OptimizerOptions& options, const Layout& layout) {
  const auto isValidWeight = [](float weight) { return weight >= 0 && std::isfinite(weight); };
  if (!isValidWeight(options.accuracyWeight) || !isValidWeight(options.speedWeight) ||
      !isValidWeight(options.similarityWeight) ||
      options.accuracyWeight + options.speedWeight + options.similarityWeight == 0) {
    throw Error("clarity, speed and likeness must each be 0 or more, and not all 0");
  }
  if (!isValidWeight(options.searchBudget) || options.searchBudget == 0 ||
      options.searchBudget > kMaxSearchBudget) {
    throw Error("the effort must be above 0 and at most 1000, got " +
                std::to_string(options.searchBudget));
  }
  for (const int key : options.pinnedKeys) {
    if (key < 0 || key >= std::ssize(layout.keys())) {
      throw Error("pinned key index " + std::to_string(key) + " is out of range: the layout has " +
                  std::to_string(layout.keys().size()) + " keys");
    }
  }
}

std::size_t toCountWithMin(std::size_t minCount, float count) {
  return std::max(minCount, static_cast<std::size_t>(count));
}

}  // namespace

/// Successive halving: each round scores all candidates on the same swipes and drops the worse
/// half. To avoid selection bias, the last candidate is compared with the initial layout on a new
/// sample.
struct Optimizer::State {
  enum class Stage : std::uint8_t { kNotStarted, kAnnealing, kHalving, kValidation, kFinished };

  struct CandidateLayout {
    Placement placement;
    std::shared_ptr<const Layout> layout;
    LayoutScoreAccumulator accumulator;
  };

  Layout initialLayout;
  std::shared_ptr<const WordSampler> wordSampler;
  OptimizerOptions options;
  const Unicode& unicode;
  Surrogate surrogate;

  Stage stage = Stage::kNotStarted;
  /// Sorted by ascending cost, as of the last completed round.
  std::vector<CandidateLayout> candidates = {};
  std::optional<Result> bestEvaluated = {};
  float completedCost = 0;

  [[nodiscard]] std::size_t getAnnealingRunCount() const {
    return toCountWithMin(2, kAnnealingRunCount * options.searchBudget);
  }
  [[nodiscard]] std::size_t getMaxCandidateCount() const {
    return toCountWithMin(2, kMaxCandidateLayoutCount * std::sqrt(options.searchBudget));
  }
  [[nodiscard]] std::size_t getValidationSwipeCount() const {
    return std::min(toCountWithMin(kBatchSwipeCount, kValidationSwipeCount * options.searchBudget),
                    2 * kFullScoreSwipeCount);
  }

  [[nodiscard]] CandidateLayout makeCandidate(const Placement& placement) const {
    std::vector<Key> keys(initialLayout.keys().begin(), initialLayout.keys().end());
    for (std::size_t key = 0; key < keys.size(); ++key)
      keys[key].letters = initialLayout.keys()[placement[key]].letters;
    // The name and the credit describe the initial arrangement, so a changed one drops them.
    LayoutInfo info = initialLayout.info();
    if (!std::ranges::is_sorted(placement)) {
      info.title = (info.title.empty() ? "Layout" : info.title) + ", optimised";
      info.name = info.credit = "";
    }
    auto layout = std::make_shared<const Layout>(std::move(keys), std::move(info));
    return {placement, layout, LayoutScoreAccumulator(*layout, wordSampler, unicode)};
  }

  [[nodiscard]] CandidateLayout makeInitialCandidate() const {
    Placement identity(initialLayout.keys().size());
    std::iota(identity.begin(), identity.end(), 0);
    return makeCandidate(identity);
  }

  void sortCandidates() {
    std::ranges::stable_sort(candidates, {}, [&](const CandidateLayout& candidate) {
      return surrogate.computeCost(candidate.placement,
                                   stage == Stage::kAnnealing
                                       ? surrogate.estimateErrorRate(candidate.placement)
                                       : candidate.accumulator.errorRate());
    });
  }

  void truncateCandidates(std::size_t count) {
    if (candidates.size() > count)
      candidates.erase(candidates.begin() + static_cast<std::ptrdiff_t>(count), candidates.end());
  }

  /// Returns batches that evaluate each candidate on `swipeCount` additional swipes.
  [[nodiscard]] std::vector<Task> makeBatches(std::size_t swipeCount) const {
    const std::uint64_t series =
        1 + 2 * (options.seed % (1U << 30U)) + (stage == Stage::kValidation ? 1 : 0);
    std::vector<Task> tasks;
    for (std::size_t offset = 0; offset < swipeCount; offset += kBatchSwipeCount) {
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        const SimulatedSwipeId firstSwipeId{series,
                                            candidates[i].accumulator.swipeCount() + offset};
        tasks.emplace_back(EvaluationBatch{i, candidates[i].layout, firstSwipeId,
                                           std::min(kBatchSwipeCount, swipeCount - offset)});
      }
    }
    return tasks;
  }

  [[nodiscard]] std::vector<Task> makeHalvingRound() const {
    const float roundCount = std::ceil(std::log2(static_cast<float>(getMaxCandidateCount())));
    return makeBatches(toCountWithMin(1, kHalvingSwipeCount * options.searchBudget / roundCount /
                                             static_cast<float>(candidates.size())));
  }
};

Optimizer::Optimizer(const Layout& initialLayout, std::shared_ptr<const WordSampler> wordSampler,
                     const OptimizerOptions& options, const Unicode& unicode) {
  validateOptions(options, initialLayout);
  Surrogate surrogate(initialLayout, *wordSampler, options, unicode);
  state_ = std::make_unique<State>(
      State{initialLayout, std::move(wordSampler), options, unicode, std::move(surrogate)});
}
Optimizer::Optimizer(Optimizer&&) noexcept = default;
Optimizer::~Optimizer() = default;

std::vector<Optimizer::Task> Optimizer::startNextRound() {
  using Stage = State::Stage;
  State& state = *state_;
  if (state.stage == Stage::kNotStarted) {
    state.stage = Stage::kAnnealing;
    std::vector<Task> tasks;
    tasks.reserve(state.getAnnealingRunCount());
    for (std::uint64_t i = 0; i < state.getAnnealingRunCount(); ++i)
      tasks.emplace_back(AnnealingRun{(state.options.seed << 32U) + i});
    return tasks;
  }
  if (state.stage == Stage::kValidation || state.stage == Stage::kFinished) {
    if (std::exchange(state.stage, Stage::kFinished) == Stage::kFinished) return {};
    const LayoutScore initialScore = state.candidates.back().accumulator.computeScore();
    state.sortCandidates();
    state.bestEvaluated = {*state.candidates[0].layout,
                           state.candidates[0].accumulator.computeScore(), initialScore};
    return {};
  }
  if (std::exchange(state.stage, Stage::kHalving) == Stage::kHalving) {
    state.sortCandidates();
    state.bestEvaluated = {*state.candidates[0].layout,
                           state.candidates[0].accumulator.computeScore(), std::nullopt};
    state.truncateCandidates((state.candidates.size() + 1) / 2);
  }
  if (state.candidates.size() > 1) return state.makeHalvingRound();

  state.stage = Stage::kValidation;
  state.candidates = {state.makeCandidate(state.candidates.at(0).placement),
                      state.makeInitialCandidate()};
  return state.makeBatches(state.getValidationSwipeCount());
}

Optimizer::Placement Optimizer::run(const AnnealingRun& annealingRun) const {
  return state_->surrogate.anneal(annealingRun.seed);
}

void Optimizer::reportResult(const Placement& placement) {
  State& state = *state_;
  state.completedCost += kAnnealingRunCost;
  if (std::ranges::contains(state.candidates, placement, &State::CandidateLayout::placement))
    return;
  state.candidates.push_back(state.makeCandidate(placement));
  state.sortCandidates();
  state.truncateCandidates(state.getMaxCandidateCount());
}

void Optimizer::reportResult(const EvaluationBatch& batch,
                             std::span<const SimulationResult> results) {
  state_->completedCost += static_cast<float>(results.size());
  for (const SimulationResult& result : results)
    state_->candidates.at(batch.candidateIndex).accumulator.add(result);
}

Optimizer::Result Optimizer::getBestResult() const {
  const State& state = *state_;
  if (state.bestEvaluated) return *state.bestEvaluated;
  return {state.candidates.empty() ? state.initialLayout : *state.candidates[0].layout,
          std::nullopt, std::nullopt};
}

float Optimizer::getProgress() const {
  const State& state = *state_;
  if (state.stage == State::Stage::kFinished) return 1;
  const float totalCost = static_cast<float>(state.getAnnealingRunCount()) * kAnnealingRunCost +
                          kHalvingSwipeCount * state.options.searchBudget +
                          2 * static_cast<float>(state.getValidationSwipeCount());
  return std::min(state.completedCost / totalCost, 0.99F);
}

}  // namespace anyswipe
