#include "collector/upload/plausibility.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace anyswipe {
namespace {

/// The fastest 0.1% of real swipes take about 27 ms for a tenth of the board's width.
constexpr double kMinMsPerBoardWidth = 60;
/// In board widths. A tap or a flick can fall between two clock ticks, so it is not checked.
constexpr double kMinCheckedPathLength = 0.2;
constexpr double kClockToleranceMs = 100;
constexpr int kMinFingerprintStepCount = 8;
/// Quantization steps per board side. Finer than any screen, so that only a copy matches.
constexpr double kQuantizationSteps = 4096;
constexpr std::ptrdiff_t kMinFrozenPointCount = 3;

std::vector<double> sortTimes(std::span<const Point> points) {
  std::vector<double> times;
  times.reserve(points.size());
  for (const Point& point : points) times.push_back(point.t);
  std::ranges::sort(times);
  return times;
}

}  // namespace

std::optional<double> findFrozenTime(std::span<const Point> points) {
  const std::vector<double> times = sortTimes(points);
  std::optional<double> frozenTime;
  std::ptrdiff_t maxCount = kMinFrozenPointCount - 1;
  for (auto first = times.begin(); first != times.end();) {
    const auto end = std::upper_bound(first, times.end(), *first);
    if (end - first > maxCount) {
      maxCount = end - first;
      frozenTime = *first;
    }
    first = end;
  }
  return frozenTime;
}

bool isImpossible(std::span<const Point> points, const Layout& layout) {
  const std::vector<double> times = sortTimes(points);
  const std::optional<double> frozenTime = findFrozenTime(points);
  const double aspect = layout.getAspectRatio();
  double pathLength = 0;
  double latestTime = points.front().t;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double time = points[i].t;
    // After a freeze in mid-swipe, the timestamps jump forward by its duration. A freeze at the end
    // has no such jump.
    const bool isStale = time < latestTime || latestTime == times.back();
    const bool isRepeated = std::ranges::equal_range(times, time).size() > 1;
    if (time == frozenTime || (isStale && isRepeated)) {
      latestTime = std::max(latestTime, time);
      continue;
    }
    if (time < points[i - 1].t - kClockToleranceMs) return true;
    pathLength +=
        std::hypot(points[i].x - points[i - 1].x, (points[i].y - points[i - 1].y) / aspect);
    latestTime = std::max(latestTime, time);
  }
  return pathLength > kMinCheckedPathLength &&
         latestTime - points.front().t < kMinMsPerBoardWidth * pathLength;
}

std::optional<std::int64_t> computeFingerprint(std::span<const Point> points) {
  // FNV-1a, because stored fingerprints need a hash that no library upgrade can change.
  std::uint64_t hash = 0xCBF29CE484222325;
  int stepCount = 0;
  std::pair<long, long> previousCell;
  for (const Point& point : points) {
    const std::pair cell{std::lround((point.x - points[0].x) * kQuantizationSteps),
                         std::lround((point.y - points[0].y) * kQuantizationSteps)};
    if (std::exchange(previousCell, cell) == cell) continue;
    ++stepCount;
    for (const long value : {cell.first, cell.second})
      hash = (hash ^ static_cast<std::uint32_t>(value)) * 0x100000001B3;
  }
  return stepCount < kMinFingerprintStepCount ? std::nullopt
                                              : std::optional(static_cast<std::int64_t>(hash));
}

}  // namespace anyswipe
