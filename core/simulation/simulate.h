#pragma once

#include "core/decoder/gesture/swipe.h"
#include "core/layout/key_path.h"
#include "core/simulation/random.h"

namespace anyswipe {

/// The motor parameters of a simulated user. The defaults describe a careful user.
struct SwipeStyle {
  /// The duration of a movement over three key pitches.
  float movementMs = 260;
  /// The fraction of a movement that remains when the next one begins. At 0 the finger stops on
  /// each key; near 0.5 it rounds corners and passes through keys without slowing.
  float overlap = 0.15F;
  /// The fraction of a rounded corner's distance from its key that is corrected by aiming beyond
  /// the key.
  float cornerCompensation = 0.9F;
  /// The standard deviation of the aim error along each axis, in key pitches.
  Vec2 aimStdDev{0.12F, 0.1F};
  /// The multiplier of `aimStdDev` at the first key. Other keys use 0.8.
  float firstKeyNoiseScale = 0.65F;
  /// The log standard deviation of a per-key multiplier of `aimStdDev`. Higher values make hits on
  /// a neighboring key more frequent.
  float noiseScaleLogStdDev = 0.3F;
  /// The standard deviation of a movement's sideways offset, as a fraction of its length.
  float curvatureStdDev = 0.02F;
  /// A key within this many pitches of the line between the adjacent keys of the path gets no
  /// movement of its own.
  float passThroughDistance = 0;
  /// The probability of a loop on a doubled letter and, if there is no loop, of a dwell.
  float loopProbability = 0;
  float dwellProbability = 0;
  float sampleIntervalMs = 1000 / 60.0F;
};

/// Returns the duration of a movement over `pitches` by Fitts's law, in units of `movementMs`.
inline float computeMovementTime(float pitches) { return 0.4F + 0.3F * std::log2(1 + pitches); }

/// Samples a style from the range used in training, from slow and precise to fast and imprecise.
SwipeStyle sampleTrainingStyle(Random& random);

/// Simulates a swipe as overlapping minimum-jerk movements, one to each key.
Stroke simulateSwipe(const KeyPath& keyPath, const SwipeStyle& style, Random& random);

/// Returns straight segments of equal duration from key to key, as a script or a mouse produces.
Stroke makePolylineSwipe(const KeyPath& keyPath, Random& random);

}  // namespace anyswipe
