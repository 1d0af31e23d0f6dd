#pragma once

#include <span>

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// Measures a stroke as `perPitch` · distance + `perMs` · elapsed time.
struct StrokeMetric {
  float perPitch = 0;
  float perMs = 0;
};

inline constexpr StrokeMetric kByLength{.perPitch = 1};
inline constexpr StrokeMetric kByTime{.perMs = 1};

/// Returns the total length of `stroke` in `metric`.
float measureStroke(std::span<const Sample> stroke, StrokeMetric metric);

/// Returns the length of a polyline through samples of `stroke` that are about a key pitch apart.
/// Unlike the full length, it is hardly increased by sensor noise.
float measureCoarseLength(std::span<const Sample> stroke);

/// Whether the samples are so far apart that they are the vertices of a scripted path.
bool isSparse(std::span<const Sample> stroke);

/// Fills `out` with samples evenly spaced in `metric`, from the first sample of `stroke` to its
/// last.
void resampleStroke(std::span<const Sample> stroke, StrokeMetric metric, std::span<Sample> out);

}  // namespace anyswipe
