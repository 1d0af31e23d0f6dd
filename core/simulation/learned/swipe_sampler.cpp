#include "core/simulation/learned/swipe_sampler.h"

#include <optional>
#include <utility>

namespace anyswipe {
namespace {

/// Equal to MIN_STANDARD_DEVIATION in the training code.
constexpr float kMinStdDev = 0.03F;
/// Five seconds. This guarantees that sampling terminates.
constexpr int kMaxStepsPerKey = 150;
/// How far the finger can leave the keyboard, in key pitches. A sample that left the range of the
/// training data could otherwise diverge.
constexpr float kKeyboardMargin = 0.75F;
/// A sampled swipe accumulates the network's errors. At this fraction of the predicted standard
/// deviation, samples deviate from their key paths as much as the training swipes do.
constexpr float kNoiseScale = 0.94F;

/// Returns the index of a move's mixture component, or nullopt for an advance.
std::optional<std::size_t> sampleComponent(const EventDistribution& distribution, bool canAdvance,
                                           Random& random) {
  const float maxLogit = std::ranges::max(distribution.moveLogits);
  EventDistribution::PerComponent cumulativeWeights{};
  float total = 0;
  for (std::size_t i = 0; i < kMoveComponentCount; ++i)
    cumulativeWeights[i] = total += std::exp(distribution.moveLogits[i] - maxLogit);
  if (canAdvance) total += std::exp(distribution.advanceLogit - maxLogit);
  const float threshold = random.uniform(0, total);
  for (std::size_t i = 0; i < kMoveComponentCount; ++i) {
    if (threshold <= cumulativeWeights[i]) return i;
  }
  return std::nullopt;
}

Vec2 sampleMove(const EventDistribution& distribution, std::size_t component, Random& random) {
  const Vec2 noise = random.normal2d() * kNoiseScale;
  const float x = noise.x * (std::exp(distribution.logScaleX[component]) + kMinStdDev);
  const float y = noise.y * (std::exp(distribution.logScaleY[component]) + kMinStdDev);
  return {distribution.meanX[component] + x,
          distribution.meanY[component] + y + distribution.shear[component] * x};
}

/// Returns the finger's position at each time step, in key pitches.
std::vector<Vec2> samplePositions(KeyPath keyPath, const SwipeConditions& conditions,
                                  Random& random) {
  // The model runs in units in which the touch error equals that on QWERTY.
  const Vec2 scale = conditions.touchErrorScale;
  const auto toModelUnits = [&](Vec2 point) { return Vec2{point.x / scale.x, point.y / scale.y}; };
  for (Waypoint& key : keyPath) key.position = toModelUnits(key.position);
  const Vec2 size = conditions.keyboardSize;
  const Vec2 margin = Vec2{std::min(size.x, 1.0F), std::min(size.y, 1.0F)} * kKeyboardMargin;
  const Vec2 low = toModelUnits(Vec2{} - margin);
  const Vec2 high = toModelUnits(size + margin);

  std::vector<Vec2> positions;
  for (SwipeState state(std::move(keyPath), conditions.wordProbability); !state.isFinished();) {
    const EventDistribution distribution =
        predictEvent(state.computeFeatures(), conditions.styleIndex);
    const auto component = sampleComponent(distribution, !positions.empty(), random);
    if (!component || state.stepsSinceAdvance() == kMaxStepsPerKey) {
      state.advance();
      continue;
    }
    Vec2 next = state.position() + state.decode(sampleMove(distribution, *component, random));
    next = {std::clamp(next.x, low.x, high.x), std::clamp(next.y, low.y, high.y)};
    state.move(next - state.position());
    positions.push_back({next.x * scale.x, next.y * scale.y});
  }
  return positions;
}

/// Doubles the sample rate by Catmull-Rom interpolation.
Stroke upsampleToStroke(std::span<const Vec2> positions) {
  Stroke stroke{{positions.front(), 0}};
  const std::size_t last = positions.size() - 1;
  for (std::size_t i = 0; i < last; ++i) {
    const Vec2 inner = positions[i] + positions[i + 1];
    const Vec2 outer = positions[i == 0 ? 0 : i - 1] + positions[std::min(i + 2, last)];
    const float timeMs = static_cast<float>(i + 1) * kSwipeStepMs;
    stroke.push_back({(inner * 9 - outer) * (1 / 16.0F), timeMs - kSwipeStepMs / 2});
    stroke.push_back({positions[i + 1], timeMs});
  }
  return stroke;
}

}  // namespace

Stroke sampleLearnedSwipe(KeyPath keyPath, const SwipeConditions& conditions, Random& random) {
  return upsampleToStroke(samplePositions(std::move(keyPath), conditions, random));
}

}  // namespace anyswipe
