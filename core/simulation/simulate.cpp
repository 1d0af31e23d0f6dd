#include "core/simulation/simulate.h"

namespace anyswipe {
namespace {

constexpr float kTwoPi = 2 * std::numbers::pi_v<float>;

struct Movement {
  float startMs = 0;
  float durationMs = 1;
  Vec2 displacement;
  /// The sideways offset at the movement's midpoint, which falls to zero at both ends.
  Vec2 midpointOffset;
  /// For a loop, the vector from its start to the center of its circle. Otherwise zero.
  Vec2 loopCenter;

  [[nodiscard]] float endMs() const { return startMs + durationMs; }

  [[nodiscard]] Vec2 getOffsetAt(float timeMs) const {
    if (timeMs <= startMs) return {};
    if (timeMs >= endMs()) return displacement;
    const float u = (timeMs - startMs) / durationMs;
    const float progress = u * u * u * (10 - 15 * u + 6 * u * u);
    const Vec2 offset = displacement * progress + midpointOffset * (4 * progress * (1 - progress));
    if (loopCenter == Vec2{}) return offset;
    return offset + loopCenter * (1 - std::cos(kTwoPi * progress)) +
           perpendicular(loopCenter) * std::sin(kTwoPi * progress);
  }
};

struct MovementPlan {
  Vec2 origin;
  std::vector<Movement> movements;

  [[nodiscard]] Vec2 getPositionAt(float timeMs) const {
    Vec2 position = origin;
    for (const Movement& movement : movements) position += movement.getOffsetAt(timeMs);
    return position;
  }
};

/// Returns the aim points: the keys that need their own movement, each displaced by random error.
KeyPath sampleAimPoints(const KeyPath& keyPath, const SwipeStyle& style, Random& random) {
  const auto sampleAimError = [&](float factor) {
    const Vec2 noise = random.normal2d() * factor;
    return Vec2{noise.x * style.aimStdDev.x, noise.y * style.aimStdDev.y};
  };
  KeyPath aimPoints;
  Vec2 drift = sampleAimError(0.55F);
  std::size_t lastAimedIndex = 0;
  for (std::size_t i = 0; i < keyPath.size(); ++i) {
    const bool isLast = i + 1 == keyPath.size();
    const auto isPassedThrough = [&](const Waypoint& key) {
      return distanceToSegment(key.position, keyPath[lastAimedIndex].position,
                               keyPath[i + 1].position) < style.passThroughDistance;
    };
    if (i > 0 && !isLast &&
        std::ranges::all_of(std::span(keyPath).subspan(lastAimedIndex + 1, i - lastAimedIndex),
                            isPassedThrough)) {
      continue;
    }
    drift = drift * 0.8F + sampleAimError(0.35F);
    const float noiseScale = i == 0 ? style.firstKeyNoiseScale : 0.8F;
    Waypoint aimPoint = keyPath[i];
    aimPoint.position +=
        drift + sampleAimError(noiseScale * random.logNormal(style.noiseScaleLogStdDev));
    if (i > 0) {
      // The error is larger along a movement than across it, and largest for the last movement.
      const float error = random.normal() * style.aimStdDev.x * (isLast ? 1.1F : 0.6F);
      aimPoint.position += toUnitVector(aimPoint.position - aimPoints.back().position) * error;
    }
    aimPoints.push_back(aimPoint);
    lastAimedIndex = i;
  }
  return aimPoints;
}

MovementPlan planMovements(const KeyPath& aimPoints, const SwipeStyle& style, Random& random) {
  MovementPlan plan{aimPoints.front().position, {}};
  struct Corner {
    std::size_t incomingIndex;
    Vec2 aimPoint;
  };
  std::vector<Corner> corners;
  const float curvatureBias = random.normal() * style.curvatureStdDev;
  float timeMs = random.uniform(-0.1F, 0.3F) * style.movementMs;
  for (std::size_t i = 0; i < aimPoints.size(); ++i) {
    if (i > 0) {
      const Vec2 displacement = aimPoints[i].position - aimPoints[i - 1].position;
      const float durationMs =
          style.movementMs * computeMovementTime(length(displacement)) * random.logNormal(0.2F);
      const float curvature = curvatureBias + random.normal() * style.curvatureStdDev;
      plan.movements.push_back(
          {timeMs, durationMs, displacement, perpendicular(displacement) * curvature, {}});
      timeMs += durationMs;
    }
    if (aimPoints[i].isDoubled && random.bernoulli(style.loopProbability)) {
      const Vec2 loopCenter = toUnitVector(random.normal2d()) * random.uniform(0.2F, 0.45F);
      plan.movements.push_back(
          {timeMs - 0.15F * style.movementMs, 1.3F * style.movementMs, {}, {}, loopCenter});
      timeMs += style.movementMs;
    } else if (aimPoints[i].isDoubled && random.bernoulli(style.dwellProbability)) {
      timeMs += random.uniform(120, 260);
    } else if (i > 0 && i + 1 < aimPoints.size()) {
      const float overlap = std::min(style.overlap + 0.1F * random.normal(), 0.62F);
      timeMs -= overlap * plan.movements.back().durationMs;
      corners.push_back({plan.movements.size() - 1, aimPoints[i].position});
    }
  }
  plan.movements.push_back({timeMs, 1, {}, {}, {}});  // the finger lifts

  for (const auto [incomingIndex, aimPoint] : corners) {
    Movement& incoming = plan.movements[incomingIndex];
    Movement& outgoing = plan.movements[incomingIndex + 1];
    Vec2 cornerError = aimPoint - plan.getPositionAt(outgoing.startMs);
    for (const float fraction : {0.2F, 0.35F, 0.5F, 0.65F, 0.8F, 1.0F}) {
      const Vec2 gap =
          aimPoint - plan.getPositionAt(std::lerp(outgoing.startMs, incoming.endMs(), fraction));
      if (length(gap) < length(cornerError)) cornerError = gap;
    }
    incoming.displacement += cornerError * style.cornerCompensation;
    outgoing.displacement += cornerError * -style.cornerCompensation;
  }
  return plan;
}

}  // namespace

SwipeStyle sampleTrainingStyle(Random& random) {
  const float fluency = random.uniform();
  const float noiseStdDev = random.uniform(0.16F, 0.3F) + 0.14F * fluency * random.uniform();
  return {.movementMs = std::lerp(380.0F, 240.0F, fluency) * random.logNormal(0.25F),
          .overlap = std::lerp(0.1F, 0.58F, fluency),
          .cornerCompensation = random.uniform(0.5F, 1.3F),
          .aimStdDev = {noiseStdDev, noiseStdDev * random.uniform(0.6F, 1)},
          .curvatureStdDev = random.uniform(0.015F, 0.04F + 0.05F * fluency),
          .passThroughDistance = fluency * random.uniform(0.1F, 0.85F),
          .loopProbability = random.bernoulli(0.2F) ? 0.8F : 0,
          .dwellProbability = 0.4F * (1 - fluency),
          .sampleIntervalMs = 1000 / (random.bernoulli(0.6F) ? 60 : random.uniform(30, 140))};
}

Stroke simulateSwipe(const KeyPath& keyPath, const SwipeStyle& style, Random& random) {
  const MovementPlan plan = planMovements(sampleAimPoints(keyPath, style, random), style, random);
  // With a large overlap, the finger lifts while it is still moving.
  const float liftDelayMs = style.movementMs * (random.uniform(0, 0.3F) - 0.5F * style.overlap);
  const float durationMs = std::max(plan.movements.back().endMs() + liftDelayMs, 50.0F);
  const int sampleCount = 1 + static_cast<int>(std::ceil(durationMs / style.sampleIntervalMs));
  Stroke stroke;
  stroke.reserve(sampleCount);
  Vec2 tremor;
  for (int i = 0; i < sampleCount; ++i) {
    const float timeMs = static_cast<float>(i) * style.sampleIntervalMs;
    tremor = tremor * 0.9F + random.normal2d() * 0.006F;
    const float timestampJitterMs =
        i == 0 ? 0 : random.uniform(-0.12F, 0.12F) * style.sampleIntervalMs;
    stroke.push_back({plan.getPositionAt(timeMs) + tremor, timeMs + timestampJitterMs});
  }
  return stroke;
}

Stroke makePolylineSwipe(const KeyPath& keyPath, Random& random) {
  const float noiseStdDev = std::max(random.uniform(-0.1F, 0.25F), 0.0F);
  const float segmentMs = 180 * random.logNormal(0.4F);
  Stroke stroke;
  for (const Waypoint& waypoint : keyPath) {
    stroke.push_back({waypoint.position + random.normal2d() * noiseStdDev,
                      segmentMs * static_cast<float>(stroke.size())});
  }
  return stroke;
}

}  // namespace anyswipe
