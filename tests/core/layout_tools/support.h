#pragma once

#include "core/layout_tools/score/layout_score.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/decoding.h"

namespace anyswipe::test {

inline std::shared_ptr<const WordSampler> getEnglishSampler() {
  static const auto sampler = std::make_shared<const WordSampler>(getEnglishLexicon());
  return sampler;
}

inline std::vector<SimulationResult> simulateSwipes(
    const Layout& layout, const std::shared_ptr<const WordSampler>& wordSampler,
    SimulatedSwipeId firstSwipeId, std::size_t swipeCount) {
  SwipeSimulation simulation(layout, wordSampler, getBundledEncoder().model(), nativeUnicode());
  std::vector<SimulationResult> results;
  for (std::size_t i = 0; i < swipeCount; ++i) {
    const EncoderInput* input = simulation.prepare({firstSwipeId.series, firstSwipeId.index + i});
    results.push_back(simulation.finish(input != nullptr ? getBundledEncoder().run(*input)
                                                         : std::vector<float>()));
  }
  return results;
}

inline LayoutScore scoreLayout(
    const Layout& layout, std::size_t swipeCount,
    const std::shared_ptr<const WordSampler>& wordSampler = getEnglishSampler()) {
  LayoutScoreAccumulator accumulator(layout, wordSampler, nativeUnicode());
  for (const SimulationResult& result : simulateSwipes(layout, wordSampler, {}, swipeCount))
    accumulator.add(result);
  return accumulator.computeScore();
}

}  // namespace anyswipe::test
