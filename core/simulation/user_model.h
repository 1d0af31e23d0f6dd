// The model of users whose simulated swipes score a layout. `./run bench simulation` compares it
// with real users.
#pragma once

#include "core/simulation/simulate.h"

namespace anyswipe {

/// The median time, in real data, from the end of one word's swipe to the start of the next.
inline constexpr float kBetweenWordsMs = 820;

/// Returns the key pitch in millimeters when `layout` is scaled to fit a typical phone's keyboard
/// area.
Vec2 computePitchMm(const Layout& layout);

/// Returns the touch error along each axis, in key pitches, relative to that on QWERTY. Part of the
/// error is constant in millimeters; the rest scales with key size, because users aim more
/// carefully at smaller keys.
Vec2 computeTouchErrorScale(const Layout& layout);

SwipeStyle sampleSwipeStyle(const Layout& layout, Random& random);

}  // namespace anyswipe
