#include "core/simulation/learned/swipe_events.h"

#include <utility>

#include "core/decoder/gesture/aligned_swipe.h"
#include "core/decoder/gesture/resample.h"

namespace anyswipe {

std::vector<SwipeEvent> extractSwipeEvents(const Stroke& stroke, const KeyPath& keyPath,
                                           double wordProbability) {
  Stroke steps(1 + std::max(std::lround(measureStroke(stroke, kByTime) / kSwipeStepMs), 1L));
  resampleStroke(stroke, kByTime, steps);
  const AlignedSwipe aligned(std::move(steps), keyPath);

  std::vector<SwipeEvent> events;
  SwipeState state(keyPath, wordProbability);
  for (std::size_t i = 0; !state.isFinished(); ++i) {
    const Vec2 displacement = aligned.stroke()[i].position - state.position();
    events.push_back({state.computeFeatures(), false, state.encode(displacement)});
    state.move(displacement);
    while (!state.isFinished() && aligned.keySampleIndices()[state.targetIndex()] == i) {
      events.push_back({state.computeFeatures(), true, {}});
      state.advance();
    }
  }
  return events;
}

}  // namespace anyswipe
