#include "core/decoder/templates/channels.h"

#include <algorithm>

#include "core/decoder/gesture/resample.h"

namespace anyswipe {
namespace {

/// In key pitches. Scaling up a smaller bounding box would only amplify the finger's tremor.
constexpr float kMinBoundingBoxSize = 1;
/// In key pitches.
constexpr float kTunnelRadius = 0.8F;

float computeMeanDistance(std::span<const Vec2> a, std::span<const Vec2> b) {
  float sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += distance(a[i], b[i]);
  return sum / static_cast<float>(a.size());
}

float computeEndWeightedDistance(std::span<const Vec2> a, std::span<const Vec2> b) {
  const float middle = static_cast<float>(a.size() - 1) / 2;
  float sum = 0;
  float weightSum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const float weight = std::abs(static_cast<float>(i) - middle);
    sum += weight * distance(a[i], b[i]);
    weightSum += weight;
  }
  return sum / weightSum;
}

bool isWithinTunnel(std::span<const Vec2> path, std::span<const Vec2> other) {
  return std::ranges::all_of(path, [&](Vec2 point) {
    return std::ranges::any_of(other, [&](Vec2 otherPoint) {
      return dot(point - otherPoint, point - otherPoint) < kTunnelRadius * kTunnelRadius;
    });
  });
}

}  // namespace

ResampledPath::ResampledPath(const Stroke& stroke) {
  std::array<Sample, kPointCount> samples;
  resampleStroke(stroke, kByLength, samples);
  std::ranges::transform(samples, points_.begin(), &Sample::position);

  Vec2 sum;
  Vec2 boundsMin = points_.front();
  Vec2 boundsMax = boundsMin;
  for (const Vec2 point : points_) {
    sum += point;
    boundsMin = {std::min(boundsMin.x, point.x), std::min(boundsMin.y, point.y)};
    boundsMax = {std::max(boundsMax.x, point.x), std::max(boundsMax.y, point.y)};
  }
  const Vec2 centroid = sum * (1.0F / kPointCount);
  const float scale =
      1 / std::max({boundsMax.x - boundsMin.x, boundsMax.y - boundsMin.y, kMinBoundingBoxSize});
  std::ranges::transform(points_, normalizedPoints_.begin(),
                         [&](Vec2 point) { return (point - centroid) * scale; });
}

ChannelDistances ResampledPath::computeDistances(const ResampledPath& other) const {
  return {.location = computeMeanDistance(points_, other.points_),
          .locationAtEnds = computeEndWeightedDistance(points_, other.points_),
          .isInTunnel =
              isWithinTunnel(points_, other.points_) && isWithinTunnel(other.points_, points_),
          .shape = computeMeanDistance(normalizedPoints_, other.normalizedPoints_),
          .start = distance(points_.front(), other.points_.front()),
          .end = distance(points_.back(), other.points_.back())};
}

}  // namespace anyswipe
