#pragma once

#include "core/decoder/gesture/swipe.h"
#include "core/simulation/random.h"

namespace anyswipe {

/// Applies a random combination of the errors of screens and browsers: another sampling rate, lost
/// samples, pauses, position noise, stalls, and a noisy, coarse or absent clock.
void addDeviceErrors(Stroke& stroke, Random& random);

}  // namespace anyswipe
