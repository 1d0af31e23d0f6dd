#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/layout_tools/score/swipe_simulation.h"
#include "native/encoder.h"

namespace anyswipe::cli {

/// Returns a sampler over `lexiconName`, a language code or a file. If `lexiconName` is empty, uses
/// the layout's language, or English if that has no built-in lexicon.
std::shared_ptr<const WordSampler> createWordSampler(const Layout& layout,
                                                     const std::string& lexiconName);

/// Simulates and decodes swipes with the bundled model. Each worker thread has its own decoder.
class ParallelSimulation {
 public:
  explicit ParallelSimulation(std::shared_ptr<const WordSampler> wordSampler);

  /// Simulates `swipeCount` swipes with consecutive ids, starting at `firstId`.
  std::vector<SimulationResult> run(const Layout& layout, SimulatedSwipeId firstId,
                                    std::size_t swipeCount, std::size_t workerIndex);

 private:
  std::shared_ptr<const WordSampler> wordSampler_;
  std::shared_ptr<const Encoder> encoder_;
  std::vector<std::optional<SwipeSimulation>> workerSimulations_;
};

}  // namespace anyswipe::cli
