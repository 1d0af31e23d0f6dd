#include "core/decoder/gesture/pauses.h"

#include <utility>

namespace anyswipe {
namespace {

constexpr float kDwellRadius = 0.15F;
constexpr float kMaxDwellMs = 320;
constexpr float kHesitationMs = 900;
constexpr float kFrameMs = 1000 / 60.0F;

/// The run of samples from index `first` that stay within kDwellRadius of that sample.
struct Dwell {
  Dwell(std::span<const Sample> stroke, std::size_t first) : end(first + 1) {
    while (end < stroke.size() &&
           distance(stroke[end].position, stroke[first].position) < kDwellRadius)
      ++end;
    // A stationary finger sends no events, so the dwell lasts until the next sample outside it.
    durationMs = stroke[std::min(end, stroke.size() - 1)].timeMs - stroke[first].timeMs;
  }

  std::size_t end;
  float durationMs;
};

/// Returns the first and last index of the part of a long dwell in which the only motion is tremor.
/// The deceleration before it and the acceleration after it belong to the swipe, and are excluded.
std::pair<std::size_t, std::size_t> findStationaryRange(std::span<const Sample> stroke,
                                                        float startMs, float durationMs) {
  const auto findIndexAfter = [&](float fraction) -> std::size_t {
    return std::ranges::upper_bound(stroke, startMs + fraction * durationMs, {}, &Sample::timeMs) -
           stroke.begin();
  };
  std::size_t to = std::clamp<std::size_t>(findIndexAfter(0.5F), 1, stroke.size() - 1);
  std::size_t from = to - 1;
  const Vec2 center = stroke[from].position;
  float tremorRadius = 0;
  for (std::size_t i = findIndexAfter(0.25F), end = findIndexAfter(0.75F); i < end; ++i) {
    tremorRadius = std::max(tremorRadius, distance(stroke[i].position, center));
  }
  const auto isStationary = [&](std::size_t i) {
    return distance(stroke[i].position, center) <= 2 * tremorRadius;
  };
  while (from > 0 && isStationary(from - 1)) --from;
  while (to + 1 < stroke.size() && isStationary(to) && isStationary(to + 1)) ++to;
  return {from, to};
}

/// Removes the stationary part of each dwell that is longer than kHesitationMs.
Stroke removeHesitations(std::span<const Sample> stroke) {
  Stroke result;
  result.reserve(stroke.size());
  float removedMs = 0;
  const auto appendSamples = [&](std::size_t count) {
    for (const auto [position, timeMs] : stroke.first(count)) {
      result.push_back(
          {position, std::max(timeMs - removedMs, result.empty() ? 0 : result.back().timeMs)});
    }
  };
  for (std::size_t first = 0; first < stroke.size();) {
    const Dwell dwell(stroke, first);
    if (dwell.durationMs <= kHesitationMs) {
      first = dwell.end;
      continue;
    }
    const auto [from, to] = findStationaryRange(stroke, stroke[first].timeMs, dwell.durationMs);
    appendSamples(from + 1);
    removedMs += stroke[to].timeMs - stroke[from].timeMs -
                 (stroke[to].position == stroke[from].position ? 0 : kFrameMs);
    stroke = stroke.subspan(to);
    first = 0;
  }
  appendSamples(stroke.size());
  return result;
}

/// Shortens each dwell that is longer than kMaxDwellMs to that duration.
Stroke clampDwells(std::span<const Sample> stroke) {
  Stroke result;
  result.reserve(stroke.size());
  float elapsedMs = 0;
  for (std::size_t first = 0; first < stroke.size();) {
    const Dwell dwell(stroke, first);
    if (dwell.durationMs <= kMaxDwellMs) {
      for (std::size_t i = first; i < dwell.end; ++i) {
        result.push_back(
            {stroke[i].position, elapsedMs + (stroke[i].timeMs - stroke[first].timeMs)});
      }
    } else {
      result.push_back({stroke[first].position, elapsedMs});
      result.push_back({stroke[dwell.end - 1].position, elapsedMs + 0.9F * kMaxDwellMs});
    }
    elapsedMs = std::max(elapsedMs + std::min(dwell.durationMs, kMaxDwellMs), result.back().timeMs);
    first = dwell.end;
  }
  return result;
}

}  // namespace

Stroke removePauses(std::span<const Sample> stroke) {
  return clampDwells(removeHesitations(stroke));
}

}  // namespace anyswipe
