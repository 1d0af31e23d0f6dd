#include "core/decoder/gesture/resample.h"

namespace anyswipe {
namespace {

float measureSegment(const Sample& from, const Sample& to, StrokeMetric metric) {
  return metric.perPitch * distance(from.position, to.position) +
         metric.perMs * (to.timeMs - from.timeMs);
}

}  // namespace

float measureStroke(std::span<const Sample> stroke, StrokeMetric metric) {
  float total = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    total += measureSegment(stroke[i - 1], stroke[i], metric);
  }
  return total;
}

float measureCoarseLength(std::span<const Sample> stroke) {
  float total = 0;
  Vec2 vertex = stroke.front().position;
  for (const Sample& sample : stroke) {
    if (const Vec2 offset = sample.position - vertex; dot(offset, offset) > 1) {
      total += length(offset);
      vertex = sample.position;
    }
  }
  return total + distance(vertex, stroke.back().position);
}

bool isSparse(std::span<const Sample> stroke) {
  // Just under the distance between adjacent keys.
  constexpr float kMaxMeanSpacing = 0.95F;
  return measureStroke(stroke, kByLength) > kMaxMeanSpacing * static_cast<float>(stroke.size() - 1);
}

void resampleStroke(std::span<const Sample> stroke, StrokeMetric metric, std::span<Sample> out) {
  const float spacing =
      measureStroke(stroke, metric) / std::max(static_cast<float>(out.size()) - 1, 1.F);
  std::size_t filledCount = 0;
  float segmentStart = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    const Sample& from = stroke[i - 1];
    const Sample& to = stroke[i];
    const float segmentLength = measureSegment(from, to, metric);
    for (; filledCount + 1 < out.size(); ++filledCount) {
      const float offsetInSegment = static_cast<float>(filledCount) * spacing - segmentStart;
      if (offsetInSegment >= segmentLength) break;
      const float fraction = offsetInSegment / segmentLength;
      out[filledCount] = {lerp(from.position, to.position, fraction),
                          from.timeMs + (to.timeMs - from.timeMs) * fraction};
    }
    segmentStart += segmentLength;
  }
  std::ranges::fill(out.subspan(filledCount), stroke.back());
}

}  // namespace anyswipe
