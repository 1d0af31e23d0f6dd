#include "core/decoder/gesture/capital_gesture.h"

#include <numbers>

namespace anyswipe {
namespace {

/// In key pitches above the keyboard. 6 of 2,845 recorded swipes reach it by accident.
constexpr float kMinCapitalGestureHeight = 0.75F;
/// In key pitches. A smaller deviation from a straight line is not a corner.
constexpr float kCornerTolerance = 0.3F;
/// Keeps the search for a corner linear in the number of samples.
constexpr int kMaxCornerSearchDepth = 16;
constexpr float kBridgeIntervalMs = 16;

/// Returns the first corner on the way from `from` to `to`, or `to` if there is none, by the
/// Ramer-Douglas-Peucker algorithm. `to` may precede `from`.
const Sample* findFirstCorner(const Sample* from, const Sample* to) {
  for (int depth = 0; depth < kMaxCornerSearchDepth; ++depth) {
    const Sample* corner = to;
    float maxDeviation = kCornerTolerance;
    for (const Sample* sample = std::min(from, to); sample < std::max(from, to); ++sample) {
      const float deviation = distanceToSegment(sample->position, from->position, to->position);
      if (deviation <= maxDeviation) continue;
      maxDeviation = deviation;
      corner = sample;
    }
    if (corner == to) break;
    to = corner;
  }
  return to;
}

/// Appends a straight movement at a typical speed, up to and including `target`.
void appendBridge(Stroke& stroke, Vec2 target) {
  const Sample from = stroke.back();
  const float stepCount = std::ceil(6 + 1.5F * distance(from.position, target));
  for (int step = 1; step <= static_cast<int>(stepCount); ++step) {
    const float phase = std::numbers::pi_v<float> * static_cast<float>(step) / stepCount;
    stroke.push_back({lerp(from.position, target, (1 - std::cos(phase)) / 2),
                      from.timeMs + static_cast<float>(step) * kBridgeIntervalMs});
  }
}

}  // namespace

Stroke removeCapitalGesture(Stroke stroke) {
  const Sample* first = stroke.data();
  const Sample* last = &stroke.back();
  const Sample* exit = std::ranges::find_if(first, last + 1, [](const Sample& sample) {
    return sample.position.y < -kMinCapitalGestureHeight;
  });
  if (exit > last) return stroke;
  const Sample* entry = exit;
  while (exit > first && exit[-1].position.y < 0) --exit;
  while (entry < last && entry[1].position.y < 0) ++entry;
  if (exit == first && entry == last) return stroke;

  // The keys crossed on the way up and down are not letters, so the cut runs between corners.
  Stroke result;
  if (exit > first) result.assign(first, findFirstCorner(exit, first) + 1);
  if (entry == last) return result;
  const Sample* resumption = findFirstCorner(entry, last);
  if (result.empty()) {
    result.push_back({resumption->position, 0});
  } else {
    appendBridge(result, resumption->position);
  }
  const float delayMs = result.back().timeMs - resumption->timeMs;
  for (const Sample& sample : std::span(resumption + 1, last + 1))
    result.push_back({sample.position, std::max(sample.timeMs + delayMs, result.back().timeMs)});
  return result;
}

}  // namespace anyswipe
