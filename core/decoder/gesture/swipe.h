#pragma once

#include <span>
#include <vector>

#include "core/base/vec2.h"
#include "core/layout/layout.h"

namespace anyswipe {

/// A recorded pointer sample. `x` and `y` are fractions of the keyboard's width and height, and `t`
/// is in milliseconds from any origin.
struct Point {
  double x = 0;
  double y = 0;
  double t = 0;
};

/// A validated sample. `position` is in key pitches, and `timeMs` is relative to the first sample.
struct Sample {
  Vec2 position;
  float timeMs = 0;
};

/// A validated swipe: at least one sample, all values finite, and non-decreasing times.
using Stroke = std::vector<Sample>;

/// Throws an Error if `points` is empty, exceeds the size limit, contains a non-finite value, or
/// lies mostly far outside the keyboard, as it does if the coordinates are in pixels.
void validateSwipe(std::span<const Point> points);

/// Validates `points` and converts them to the key pitches of `layout`. A decreasing timestamp
/// counts as no elapsed time, and a swipe without usable timestamps is given a constant speed.
Stroke toStroke(std::span<const Point> points, const Layout& layout);

/// The inverse of toStroke().
std::vector<Point> toPoints(const Stroke& stroke, const Layout& layout);

}  // namespace anyswipe
