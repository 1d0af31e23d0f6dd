#pragma once

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// Estimates the sensor noise from `stroke` itself, and smooths the positions in proportion. A
/// clean or sparsely sampled stroke is left unchanged. Returns the noise's standard deviation along
/// each axis, in key pitches. The timestamps must have been repaired.
float removeSensorNoise(Stroke& stroke);

}  // namespace anyswipe
