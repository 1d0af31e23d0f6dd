#include "core/decoder/gesture/timestamps.h"

#include <numeric>

#include "core/decoder/gesture/resample.h"

namespace anyswipe {
namespace {

/// A pointer-up sample within this time of the last move is not a dwell.
constexpr float kMaxPointerUpDelayMs = 60;
/// Browsers that resist fingerprinting round their clock to this.
constexpr float kMaxClockResolutionMs = 100;
/// A shorter interval counts as 0, so that dividing by an interval cannot overflow.
constexpr float kMinIntervalMs = 1e-6F;
/// An interval of at most this fraction of the mean interval joins two samples into a batch.
constexpr float kMaxBatchIntervalRatio = 0.25F;
/// An interval of more than this many sampling periods is a dwell or a stall.
constexpr float kMinGapPeriodCount = 2.5F;
/// In key pitches per millisecond. A finger cannot stop from this speed and regain it at once.
constexpr float kMinStallSpeed = 0.004F;
constexpr float kMedianMsPerPitch = 75;

/// Calls `visit` with each batch: an interval, and the negligible intervals that follow it.
template <typename Visitor>
void forEachBatch(std::span<float> intervals, float maxIntervalMs, Visitor visit) {
  while (!intervals.empty()) {
    std::size_t size = 1;
    while (size < intervals.size() && intervals[size] <= maxIntervalMs) ++size;
    visit(intervals.first(size), std::reduce(intervals.begin(), intervals.begin() + size));
    intervals = intervals.subspan(size);
  }
}

/// A screen is sampled at a constant rate, whenever its events are delivered. Each sample of a
/// batch therefore gets one sampling period. Returns the number of such samples.
std::size_t spreadBatches(std::span<float> intervals, float& periodMs) {
  float totalMs = 0;
  for (const float interval : intervals) totalMs += std::min(interval, kMaxClockResolutionMs);
  const float maxIntervalMs =
      kMaxBatchIntervalRatio * totalMs / static_cast<float>(intervals.size());

  std::vector<float> periods;
  periods.reserve(intervals.size());
  forEachBatch(intervals, maxIntervalMs, [&](std::span<float> batch, float durationMs) {
    if (batch.front() > maxIntervalMs)
      periods.insert(periods.end(), batch.size(), durationMs / static_cast<float>(batch.size()));
  });
  // Dwells and stalls only lengthen intervals, so a quantile below the median is more reliable.
  const auto quantile = periods.begin() + std::ssize(periods) / 3;
  std::ranges::nth_element(periods, quantile);
  periodMs = periods.empty() ? 1e-3F : *quantile;

  std::size_t batchedCount = 0;
  forEachBatch(intervals, maxIntervalMs, [&](std::span<float> batch, float durationMs) {
    if (batch.size() == 1 && durationMs > maxIntervalMs) return;
    std::ranges::fill(batch, periodMs);
    batch.front() += std::max(
        durationMs - periodMs * static_cast<float>(batch.size()) - kMaxClockResolutionMs, 0.0F);
    batchedCount += batch.size();
  });
  return batchedCount;
}

/// `intervals[i]` is the time from `stroke[i]` to `stroke[i + 1]`.
void removeRepeatedPositions(Stroke& stroke, std::vector<float>& intervals) {
  std::size_t count = 0;
  float elapsedMs = 0;
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    elapsedMs += intervals[i];
    if (stroke[i + 1].position == stroke[count].position && i + 1 < intervals.size()) continue;
    intervals[count] = elapsedMs;
    stroke[++count] = stroke[i + 1];
    elapsedMs = 0;
  }
  intervals.resize(count);
  stroke.resize(count + 1);
}

/// Shortens each long interval that the finger enters and leaves at speed, in the same direction.
void removeStalls(const Stroke& stroke, std::span<float> intervals, float periodMs) {
  for (std::size_t i = 1; i + 1 < intervals.size(); ++i) {
    if (intervals[i] <= kMinGapPeriodCount * periodMs) continue;
    const Vec2 incoming = stroke[i].position - stroke[i - 1].position;
    const Vec2 outgoing = stroke[i + 2].position - stroke[i + 1].position;
    const float speed =
        std::min(length(incoming) / intervals[i - 1], length(outgoing) / intervals[i + 1]);
    if (speed < kMinStallSpeed || dot(toUnitVector(incoming), toUnitVector(outgoing)) < 0.5F)
      continue;
    intervals[i] = std::clamp(distance(stroke[i].position, stroke[i + 1].position) / speed,
                              periodMs, intervals[i]);
  }
}

}  // namespace

float repairTimestamps(Stroke& stroke) {
  if (stroke.size() > 1) {
    const Sample& lastMove = stroke[stroke.size() - 2];
    if (stroke.back().position == lastMove.position &&
        stroke.back().timeMs - lastMove.timeMs <= kMaxPointerUpDelayMs)
      stroke.pop_back();
  }
  if (stroke.size() < 2) return 0;
  std::vector<float> intervals(stroke.size() - 1);
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    const float interval = stroke[i + 1].timeMs - stroke[i].timeMs;
    intervals[i] = interval < kMinIntervalMs ? 0 : interval;
  }

  float periodMs = 0;
  const float batchedFraction =
      static_cast<float>(spreadBatches(intervals, periodMs)) / static_cast<float>(intervals.size());
  const float durationMs = std::reduce(intervals.begin(), intervals.end());
  if (const float pathLength = measureCoarseLength(stroke);
      durationMs < kMinMsPerPitch * pathLength) {
    const float scale = kMedianMsPerPitch * pathLength / durationMs;
    for (float& interval : intervals) interval *= scale;
    periodMs *= scale;
    // The spacing of a script's vertices says nothing about speed.
    if (isSparse(stroke)) {
      for (std::size_t i = 0; i < intervals.size(); ++i)
        intervals[i] = 1 + kMedianMsPerPitch * distance(stroke[i].position, stroke[i + 1].position);
    }
  }
  removeRepeatedPositions(stroke, intervals);
  removeStalls(stroke, intervals, periodMs);

  stroke.front().timeMs = 0;
  for (std::size_t i = 0; i < intervals.size(); ++i)
    stroke[i + 1].timeMs = stroke[i].timeMs + intervals[i];
  return batchedFraction;
}

}  // namespace anyswipe
