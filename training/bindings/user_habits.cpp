#include "training/bindings/user_habits.h"

namespace anyswipe {

KeyPath loosenKeyPath(const KeyPath& keyPath, float looseness, Random& random) {
  KeyPath aimPoints = keyPath;
  Vec2 drift = random.normal2d();
  for (std::size_t i = 0; i < keyPath.size(); ++i) {
    // A short movement is shortened less than a long one, and never reverses.
    const auto getPullToward = [&](std::size_t neighbor) {
      return toUnitVector(keyPath[neighbor].position - keyPath[i].position, 3);
    };
    const bool isLast = i + 1 == keyPath.size();
    const Vec2 pull = getPullToward(i == 0 ? 0 : i - 1) * (isLast ? 0.5F : 0.4F) +
                      getPullToward(isLast ? i : i + 1) * 0.3F;
    drift = drift * 0.7F + random.normal2d() * 0.7F;
    const Vec2 error = pull * (1 + 0.9F * random.normal()) + Vec2{0.3F * drift.x, 0.17F * drift.y};
    aimPoints[i].position += error * looseness;
  }
  return aimPoints;
}

void insertLoops(Stroke& stroke, const KeyPath& keyPath, Random& random) {
  for (const Waypoint& key : keyPath) {
    if (!key.isDoubled) continue;
    auto anchor = std::ranges::min_element(
        stroke, {}, [&](const Sample& sample) { return distance(sample.position, key.position); });
    if (&key == &keyPath.back()) anchor = stroke.end() - 1;
    if (&key == &keyPath.front()) anchor = stroke.begin();

    const Vec2 toCenter = toUnitVector(random.normal2d()) * random.uniform(0.15F, 0.55F);
    const Vec2 tangent =
        perpendicular(toCenter) * (random.uniform(0.6F, 1.4F) * (random.bernoulli(0.5F) ? 1 : -1));
    const float easing = random.uniform();
    constexpr float kIntervalMs = 16;
    Stroke loop(9 + random.uniformIndex(18), *anchor);
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const float u = static_cast<float>(i + 1) / static_cast<float>(loop.size());
      const float angle = 2 * std::numbers::pi_v<float> * std::lerp(u, u * u * (3 - 2 * u), easing);
      loop[i].position += toCenter * (1 - std::cos(angle)) + tangent * std::sin(angle);
      loop[i].timeMs += static_cast<float>(i + 1) * kIntervalMs;
    }
    for (auto later = anchor + 1; later != stroke.end(); ++later)
      later->timeMs += static_cast<float>(loop.size()) * kIntervalMs;
    stroke.insert(anchor + 1, loop.begin(), loop.end());
  }
}

}  // namespace anyswipe
