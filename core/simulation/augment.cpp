#include "core/simulation/augment.h"

#include <functional>

#include "core/decoder/gesture/pauses.h"
#include "core/decoder/gesture/resample.h"

namespace anyswipe {
namespace {

/// The probability of a rotation when there are no keyboard bounds. Any rotation would be valid,
/// but rotating hides that touch error is larger along a row than across it.
constexpr float kUnboundedRotationProbability = 0.25F;

template <typename PointTransform>
void transformExample(TrainingExample& example, PointTransform transformPoint) {
  for (Sample& sample : example.stroke) sample.position = transformPoint(sample.position);
  for (Vec2& key : example.keyCenters) key = transformPoint(key);
  for (Waypoint& waypoint : example.keyPath) waypoint.position = transformPoint(waypoint.position);
}

struct Bounds {
  Vec2 low{1e9F, 1e9F};
  Vec2 high{-1e9F, -1e9F};
};

template <typename PointTransform = std::identity>
Bounds computeBounds(const TrainingExample& example, PointTransform transformPoint = {}) {
  Bounds bounds;
  const auto extendBounds = [&](Vec2 point) {
    bounds.low = {std::min(bounds.low.x, point.x), std::min(bounds.low.y, point.y)};
    bounds.high = {std::max(bounds.high.x, point.x), std::max(bounds.high.y, point.y)};
  };
  for (const Sample& sample : example.stroke) extendBounds(transformPoint(sample.position));
  for (const Vec2 key : example.keyCenters) extendBounds(transformPoint(key));
  return bounds;
}

Vec2 computeCentroid(const Stroke& stroke) {
  Vec2 sum;
  for (const Sample& sample : stroke) sum += sample.position;
  return sum * (1 / static_cast<float>(stroke.size()));
}

void rotateRandomly(TrainingExample& example, bool mustStayInBounds, Random& random) {
  const Vec2 centroid = computeCentroid(example.stroke);
  const Vec2 rotation = toUnitVector(random.normal2d());
  const auto rotatePoint = [&](Vec2 point) {
    return centroid + (point - centroid) * rotation.x +
           perpendicular(point - centroid) * rotation.y;
  };
  const auto staysInBounds = [&] {
    const auto [low, high] = computeBounds(example, rotatePoint);
    return std::min(low.x, low.y) >= 0 && std::max(high.x, high.y) <= 1;
  };
  if (mustStayInBounds ? staysInBounds() : random.bernoulli(kUnboundedRotationProbability))
    transformExample(example, rotatePoint);
}

void translateWithinBounds(TrainingExample& example, Random& random) {
  const auto [low, high] = computeBounds(example);
  const Vec2 shift{random.uniform(-low.x, 1 - high.x), random.uniform(-low.y, 1 - high.y)};
  transformExample(example, [&](Vec2 point) { return point + shift; });
}

void reverseTime(TrainingExample& example) {
  const float durationMs = example.stroke.back().timeMs;
  std::ranges::reverse(example.stroke);
  std::ranges::reverse(example.keyPath);
  for (Sample& sample : example.stroke) sample.timeMs = durationMs - sample.timeMs;
}

/// Simulates a swipe made from memory: it is slightly too small and offset from its keys, and its
/// first samples may be missing because the finger moved before the screen detected it.
void addRecallError(Stroke& stroke, float fluency, Random& random) {
  const Vec2 centroid = computeCentroid(stroke);
  const float scale = 1 - fluency * random.uniform(-0.05F, 0.13F);
  const Vec2 shift{random.normal() * 0.32F * fluency, random.normal() * 0.2F * fluency};
  for (Sample& sample : stroke)
    sample.position = centroid + (sample.position - centroid) * scale + shift;

  if (random.bernoulli(0.25F)) {
    const std::size_t droppedCount =
        random.uniformIndex(std::min<std::size_t>(stroke.size() / 5, 6));
    stroke.erase(stroke.begin(), stroke.begin() + static_cast<std::ptrdiff_t>(droppedCount));
    const float start = stroke.front().timeMs;
    for (Sample& sample : stroke) sample.timeMs -= start;
  }
}

}  // namespace

void augmentExample(TrainingExample& example, std::optional<Vec2> pitch, Random& random) {
  const Vec2 unit = pitch.value_or(Vec2{1, 1});
  const bool hasManyRows = unit.y < 0.3F;
  Vec2 scale{random.uniform(0.85F, 1), hasManyRows ? 1 : random.uniform(0.75F, 1)};
  if (!pitch) scale = {scale.x / 0.925F, scale.y / 0.875F};  // makes the mean scale 1
  const Vec2 shear{random.uniform(-0.05F, 0.05F), random.uniform(-0.05F, 0.05F)};
  const Vec2 flip{random.bernoulli(0.5F) ? -1.0F : 1.0F, random.bernoulli(0.5F) ? -1.0F : 1.0F};
  transformExample(example, [&](Vec2 point) {
    const Vec2 scaled{(point.x * unit.x - 0.5F) * scale.x, (point.y * unit.y - 0.5F) * scale.y};
    return Vec2{0.5F + flip.x * (scaled.x + shear.x * scaled.y),
                0.5F + flip.y * (scaled.y + shear.y * scaled.x)};
  });
  rotateRandomly(example, pitch.has_value(), random);
  if (pitch) translateWithinBounds(example, random);
  transformExample(example, [&](Vec2 point) { return Vec2{point.x / unit.x, point.y / unit.y}; });
  if (random.bernoulli(0.1F)) reverseTime(example);
}

void smoothAndSpeedUp(Stroke& stroke, float fluency, Random& random) {
  constexpr float kSpacing = 0.15F;
  const float pathLength = measureStroke(stroke, kByLength);
  if (pathLength < 1) return;
  Stroke resampled(2 + static_cast<std::size_t>(pathLength / kSpacing));
  resampleStroke(removePauses(stroke), kByLength, resampled);
  const int last = static_cast<int>(resampled.size()) - 1;

  // A triangular moving average rounds the corners. Its window narrows so that the endpoints stay
  // fixed.
  const int window = 1 + static_cast<int>(fluency * random.uniform(3, 12));
  stroke = resampled;
  for (int i = 0; i <= last; ++i) {
    const int radius = std::min({window, i, last - i});
    Vec2 sum;
    for (int j = -radius; j <= radius; ++j) {
      sum += resampled[i + j].position * static_cast<float>(radius + 1 - std::abs(j));
    }
    stroke[i].position = sum * (1 / static_cast<float>((radius + 1) * (radius + 1)));
  }

  // The two-thirds power law: speed is proportional to the cube root of the radius of curvature.
  const float msPerPitch = 30 * random.logNormal(0.3F);
  for (int i = 1; i <= last; ++i) {
    const Vec2 incoming = stroke[i].position - stroke[std::max(i - 3, 0)].position;
    const Vec2 outgoing = stroke[std::min(i + 3, last)].position - stroke[i].position;
    const float curvature = distance(toUnitVector(incoming), toUnitVector(outgoing)) /
                            (length(incoming) + length(outgoing) + 0.1F);
    const float endSlowdown =
        6 / static_cast<float>(2 + std::min(i * i, 2 * (last - i) * (last - i)));
    const float fluentMs = msPerPitch * std::cbrt(1 + 25 * (curvature + endSlowdown)) *
                           (distance(stroke[i].position, stroke[i - 1].position) + 0.02F);
    const float recordedMs = resampled[i].timeMs - resampled[i - 1].timeMs + 0.1F;
    stroke[i].timeMs = stroke[i - 1].timeMs +
                       recordedMs * std::pow(fluentMs / recordedMs, std::min(fluency, 1.0F));
  }
  addRecallError(stroke, fluency, random);
}

void retimeToConstantSpeed(Stroke& stroke, Random& random) {
  const float msPerPitch = 65 * random.logNormal(0.45F);
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    stroke[i].timeMs =
        stroke[i - 1].timeMs + msPerPitch * distance(stroke[i].position, stroke[i - 1].position);
  }
}

void insertPause(Stroke& stroke, Random& random) {
  const auto pauseSample =
      stroke.begin() + static_cast<std::ptrdiff_t>(random.uniformIndex(stroke.size()));
  const float durationMs = random.uniform(1000, 2500);
  const Sample pauseStart = *pauseSample;
  for (auto following = stroke.insert(pauseSample, pauseStart) + 1; following != stroke.end();
       ++following) {
    following->timeMs += durationMs;
  }
}

}  // namespace anyswipe
