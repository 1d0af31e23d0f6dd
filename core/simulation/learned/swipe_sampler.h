#pragma once

#include "core/decoder/gesture/swipe.h"
#include "core/simulation/learned/swipe_network.h"
#include "core/simulation/random.h"

namespace anyswipe {

struct SwipeConditions {
  /// Selects the user. Must be less than kUserStyleCount.
  std::size_t styleIndex = 0;
  /// The word's frequency in running text. Users swipe rare words more slowly.
  double wordProbability = 0;
  /// The touch error along each axis, in key pitches, relative to that on QWERTY.
  Vec2 touchErrorScale{1, 1};
  /// In key pitches. The finger stays on the keyboard or within a pitch of it.
  Vec2 keyboardSize{10, 3};
};

/// Samples a swipe along the non-empty `keyPath` from the model of real swipes, at 60 Hz.
Stroke sampleLearnedSwipe(KeyPath keyPath, const SwipeConditions& conditions, Random& random);

}  // namespace anyswipe
