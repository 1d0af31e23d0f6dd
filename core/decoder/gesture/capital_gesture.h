#pragma once

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// Removes the first detour above the keyboard, with which a user capitalizes a word. Returns
/// `stroke` unchanged if it has none, or lies entirely above the keyboard.
Stroke removeCapitalGesture(Stroke stroke);

}  // namespace anyswipe
