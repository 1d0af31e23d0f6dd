#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

#include "core/base/vec2.h"

namespace anyswipe {

/// A seeded random number generator. Unlike the standard library's distributions, its methods give
/// the same values natively and in WebAssembly.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  float uniform(float low = 0, float high = 1) {
    return low + (high - low) * static_cast<float>(engine_() >> 40U) * 0x1p-24F;
  }
  bool bernoulli(float probability) { return uniform() < probability; }
  std::size_t uniformIndex(std::size_t count) { return engine_() % count; }

  Vec2 normal2d() {
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    const float angle = uniform(0, 2 * std::numbers::pi_v<float>);
    return {radius * std::cos(angle), radius * std::sin(angle)};
  }
  float normal() { return normal2d().x; }
  /// Returns a positive factor with median 1, whose logarithm has the standard deviation `sigma`.
  float logNormal(float sigma) { return std::exp(sigma * normal()); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace anyswipe
