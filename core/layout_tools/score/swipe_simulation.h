// Runs the real decoder on simulated swipes. The caller runs the network between the two steps:
//
//   SwipeSimulation simulation(layout, wordSampler, model, unicode);
//   LayoutScoreAccumulator accumulator(layout, wordSampler, unicode);
//   for (std::uint64_t i = 0; i < count; ++i) {
//     const EncoderInput* input = simulation.prepare({.index = i});
//     accumulator.add(simulation.finish(input ? runNetwork(*input) : std::vector<float>()));
//   }
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/decoder/decoder.h"
#include "core/simulation/word_sampler.h"

namespace anyswipe {

/// Determines a simulated swipe's word and style, which are the same on every layout.
struct SimulatedSwipeId {
  /// Layout scores use series 0. The optimizer uses other series, so that a score is independent of
  /// the sample on which the layout was selected.
  std::uint64_t series = 0;
  std::uint64_t index = 0;
};

struct SimulationResult {
  WordId expectedWord = 0;
  bool isSpellable = false;
  bool isCorrect = false;
  /// The top candidate if it is incorrect. Otherwise empty.
  std::string predictedWord;
  float durationMs = 0;
};

class SwipeSimulation {
 public:
  SwipeSimulation(const Layout& layout, std::shared_ptr<const WordSampler> wordSampler,
                  std::shared_ptr<const Model> model, const Unicode& unicode);

  [[nodiscard]] const Layout& layout() const { return decoder_.layout(); }
  void setLayout(const Layout& layout) { decoder_.setLayout(layout); }

  /// Simulates a swipe and returns its encoder input. Returns null if the layout cannot spell the
  /// word, in which case finish() ignores its argument.
  const EncoderInput* prepare(SimulatedSwipeId id);
  const EncoderInput* prepare(SimulatedSwipeId id, WordId word);
  SimulationResult finish(std::span<const float> encoderOutput);

 private:
  std::shared_ptr<const WordSampler> wordSampler_;
  const Unicode& unicode_;
  Decoder decoder_;
  SimulationResult result_;
};

}  // namespace anyswipe
