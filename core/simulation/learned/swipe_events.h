#pragma once

#include <vector>

#include "core/decoder/gesture/swipe.h"
#include "core/simulation/learned/swipe_state.h"

namespace anyswipe {

/// One training example of the learned swipe model.
struct SwipeEvent {
  /// The state before the event.
  SwipeFeatures features{};
  bool isAdvance = false;
  /// For a move, the result of SwipeState::encode(). Otherwise zero.
  Vec2 encodedMove;
};

/// Resamples a recorded `stroke` to the model's time step, aligns it with `keyPath`, and returns
/// the events that reproduce it.
std::vector<SwipeEvent> extractSwipeEvents(const Stroke& stroke, const KeyPath& keyPath,
                                           double wordProbability);

}  // namespace anyswipe
