#include "core/decoder/gesture/smoothing.h"

#include <array>

#include "core/decoder/gesture/resample.h"

namespace anyswipe {
namespace {

/// In key pitches. Nine in ten recorded swipes have less noise than this.
constexpr float kCleanNoiseStdDev = 0.02F;
constexpr float kMaxNoiseStdDev = 0.4F;
/// The finger's velocity is modeled as a random walk, whose variance per millisecond is this
/// multiple of the squared mean speed.
constexpr float kVelocityDiffusion = 3e-3F;
/// In key pitches per millisecond. Limits the smoothing of a finger that hardly moves.
constexpr float kMinMeanSpeed = 0.003F;
/// A longer interval is a dwell, and does not lower the mean speed any further.
constexpr float kMaxMovingIntervalMs = 100;

float findMedian(std::vector<float>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Fourth differences cancel smooth motion, and multiply the variance of white noise by 70. Their
/// median ignores the corners of the path.
float estimateNoiseVariance(const Stroke& stroke, float diffusion) {
  std::vector<float> magnitudes;
  std::vector<float> intervals;
  magnitudes.reserve(2 * stroke.size());
  intervals.reserve(stroke.size());
  for (std::size_t i = 4; i < stroke.size(); ++i) {
    const Vec2 difference = stroke[i].position + stroke[i - 4].position -
                            (stroke[i - 1].position + stroke[i - 3].position) * 4 +
                            stroke[i - 2].position * 6;
    magnitudes.push_back(std::abs(difference.x));
    magnitudes.push_back(std::abs(difference.y));
    intervals.push_back(stroke[i].timeMs - stroke[i - 1].timeMs);
  }
  const float stdDev = findMedian(magnitudes) / 0.6745F;
  // Between sparse samples, the motion itself contributes to the differences.
  const float intervalMs = findMedian(intervals);
  return (stdDev * stdDev - 3 * diffusion * intervalMs * intervalMs * intervalMs) / 70;
}

/// A discrete smoothing spline: minimizes the squared distances from the samples plus `stiffness`
/// times the integral of the squared acceleration. The normal equations are pentadiagonal.
void fitSmoothingSpline(Stroke& stroke, double stiffness) {
  struct Equation {
    /// The coefficients of this sample and of the next two.
    std::array<double, 3> coefficients{1, 0, 0};
    double x = 0;
    double y = 0;
  };
  const std::size_t count = stroke.size();
  std::vector<Equation> equations(count + 2);
  for (std::size_t i = 0; i + 2 < count; ++i) {
    const double before = std::max(stroke[i + 1].timeMs - stroke[i].timeMs, 0.5F);
    const double after = std::max(stroke[i + 2].timeMs - stroke[i + 1].timeMs, 0.5F);
    const std::array taps{1 / before, -1 / before - 1 / after, 1 / after};
    const double weight = 2 * stiffness / (before + after);
    for (std::size_t row = 0; row < 3; ++row) {
      for (std::size_t column = row; column < 3; ++column)
        equations[i + row].coefficients[column - row] += weight * taps[row] * taps[column];
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    Equation& pivot = equations[i];
    pivot.x += stroke[i].position.x;
    pivot.y += stroke[i].position.y;
    for (std::size_t row = 1; row < 3; ++row) {
      const double factor = pivot.coefficients[row] / pivot.coefficients[0];
      for (std::size_t column = row; column < 3; ++column)
        equations[i + row].coefficients[column - row] -= factor * pivot.coefficients[column];
      equations[i + row].x -= factor * pivot.x;
      equations[i + row].y -= factor * pivot.y;
    }
  }
  for (std::size_t i = count; i-- > 0;) {
    auto& [coefficients, x, y] = equations[i];
    x = (x - coefficients[1] * equations[i + 1].x - coefficients[2] * equations[i + 2].x) /
        coefficients[0];
    y = (y - coefficients[1] * equations[i + 1].y - coefficients[2] * equations[i + 2].y) /
        coefficients[0];
    stroke[i].position = {static_cast<float>(x), static_cast<float>(y)};
  }
}

}  // namespace

float removeSensorNoise(Stroke& stroke) {
  if (stroke.size() < 7 || isSparse(stroke)) return 0;
  float movingMs = 1;
  for (std::size_t i = 1; i < stroke.size(); ++i)
    movingMs += std::min(stroke[i].timeMs - stroke[i - 1].timeMs, kMaxMovingIntervalMs);
  const float speed = std::max(measureCoarseLength(stroke) / movingMs, kMinMeanSpeed);
  const float diffusion = kVelocityDiffusion * speed * speed;
  const float variance =
      std::min(estimateNoiseVariance(stroke, diffusion) - kCleanNoiseStdDev * kCleanNoiseStdDev,
               kMaxNoiseStdDev * kMaxNoiseStdDev);
  if (variance <= 0) return 0;
  fitSmoothingSpline(stroke, variance / diffusion);
  return std::sqrt(variance);
}

}  // namespace anyswipe
