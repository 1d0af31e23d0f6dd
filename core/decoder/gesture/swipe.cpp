#include "core/decoder/gesture/swipe.h"

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"

namespace anyswipe {
namespace {

/// In keyboard widths and heights. Points further than this outside the keyboard are clamped.
constexpr double kKeyboardMargin = 1;
constexpr double kMaxSampleGapMs = 10'000;

}  // namespace

void validateSwipe(std::span<const Point> points) {
  if (points.empty()) throw Error("the swipe has no points");
  if (points.size() > limits::kMaxSwipePointCount) {
    throw Error(formatCompact("the swipe has more points than the limit of {}",
                              limits::kMaxSwipePointCount));
  }
  std::size_t nearKeyboardCount = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [x, y, t] = points[i];
    if (!std::isfinite(x) || !std::isfinite(y) || !std::isfinite(t)) {
      throw Error(
          formatCompact("point {} of the swipe has an x, y or t that is not a number", i + 1));
    }
    if (std::max(std::abs(x - 0.5), std::abs(y - 0.5)) <= 0.5 + kKeyboardMargin)
      ++nearKeyboardCount;
  }
  if (2 * nearKeyboardCount < points.size()) {
    throw Error("the swipe is far off the board: x and y are fractions from 0 to 1, not pixels");
  }
}

Stroke toStroke(std::span<const Point> points, const Layout& layout) {
  validateSwipe(points);
  const auto clampCoordinate = [](double value) {
    return static_cast<float>(std::clamp(value, -kKeyboardMargin, 1 + kKeyboardMargin));
  };
  Stroke stroke;
  stroke.reserve(points.size());
  double elapsedMs = 0;
  double previousMs = points.front().t;
  for (const Point& point : points) {
    elapsedMs += std::clamp(point.t - previousMs, 0.0, kMaxSampleGapMs);
    previousMs = point.t;
    stroke.push_back({layout.toPitches({clampCoordinate(point.x), clampCoordinate(point.y)}),
                      static_cast<float>(elapsedMs)});
  }
  return stroke;
}

std::vector<Point> toPoints(const Stroke& stroke, const Layout& layout) {
  std::vector<Point> points;
  points.reserve(stroke.size());
  for (const Sample& sample : stroke) {
    const Vec2 onKeyboard = layout.fromPitches(sample.position);
    points.push_back({onKeyboard.x, onKeyboard.y, sample.timeMs});
  }
  return points;
}

}  // namespace anyswipe
