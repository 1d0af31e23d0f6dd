#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/corpus/evaluation/clustered_mean.h"
#include "core/layout_tools/score/swipe_simulation.h"

namespace anyswipe {

/// The number of simulated swipes in a full layout score.
inline constexpr std::size_t kFullScoreSwipeCount = 20'000;

struct Confusion {
  std::string expected;
  std::string predicted;
  /// The fraction of all swipes that have this confusion.
  double proportion = 0;
  /// Indices into the layout's keys.
  std::vector<int> expectedKeys;
  std::vector<int> predictedKeys;
};

struct LayoutScore {
  std::size_t swipeCount = 0;
  Estimate errorRate;
  /// The fraction of swipes whose word has a letter with no key. These count as errors.
  double unspellableRate = 0;
  /// The mean length of a word's key path.
  double travelMm = 0;
  double travelPitches = 0;
  double wordsPerMinute = 0;
  /// Most frequent first.
  std::vector<Confusion> confusions;
  /// For each key, the fraction of all confusions that is attributed to it.
  std::vector<double> keyErrorContribution;
};

/// Accumulates the simulation results of one layout into a LayoutScore.
class LayoutScoreAccumulator {
 public:
  LayoutScoreAccumulator(Layout layout, std::shared_ptr<const WordSampler> wordSampler,
                         const Unicode& unicode);

  void add(const SimulationResult& result);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t swipeCount() const { return errors_.swipeCount(); }
  [[nodiscard]] double errorRate() const { return errors_.estimateProportion().value; }
  [[nodiscard]] LayoutScore computeScore(std::size_t maxConfusionCount = 20) const;

 private:
  Layout layout_;
  std::shared_ptr<const WordSampler> wordSampler_;
  const Unicode* unicode_;
  ClusteredMean errors_;
  std::size_t spellableCount_ = 0;
  double travelMm_ = 0;
  double travelPitches_ = 0;
  double durationMs_ = 0;
  double correctCharacterCount_ = 0;
  std::map<std::pair<WordId, std::string>, std::size_t> confusionCounts_;
};

}  // namespace anyswipe
