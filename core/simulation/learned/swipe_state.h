// The state of the learned swipe model. Training and sampling both compute their features here.
//
// A swipe is a sequence of events. A move displaces the finger during one time step, and an advance
// makes the next key the target. The first move is the touch-down offset from the first key, and
// the advance past the last key lifts the finger.
#pragma once

#include <array>

#include "core/layout/key_path.h"

namespace anyswipe {

inline constexpr float kSwipeStepMs = 1000 / 30.0F;
inline constexpr std::size_t kSwipeFeatureCount = 36;

using SwipeFeatures = std::array<float, kSwipeFeatureCount>;

/// Tracks a finger along a key path. Positions are in QWERTY's key pitches. The features contain
/// neither an absolute position nor a letter, so they apply to any layout.
class SwipeState {
 public:
  /// `keyPath` must not be empty. `wordProbability` is the word's frequency in running text.
  SwipeState(KeyPath keyPath, double wordProbability);

  [[nodiscard]] Vec2 position() const { return position_; }
  [[nodiscard]] std::size_t targetIndex() const { return targetIndex_; }
  [[nodiscard]] int stepsSinceAdvance() const { return stepsSinceAdvance_; }
  [[nodiscard]] bool isFinished() const { return targetIndex_ == keyPath_.size(); }

  [[nodiscard]] SwipeFeatures computeFeatures() const;

  /// Converts a displacement to the network's coordinates: rotated so that x runs along the current
  /// segment of the key path, with the square root of its length. The root equalizes the variance
  /// of slow and fast moves.
  [[nodiscard]] Vec2 encode(Vec2 displacement) const;
  /// The inverse of encode().
  [[nodiscard]] Vec2 decode(Vec2 encoded) const;

  void move(Vec2 displacement);
  void advance();

 private:
  /// Returns the vector from the previous key to key `index`, or zero if either does not exist.
  [[nodiscard]] Vec2 getSegment(std::size_t index) const;

  KeyPath keyPath_;
  float familiarity_;
  Vec2 position_;
  std::size_t targetIndex_ = 0;
  /// The on-screen unit vector of the current segment.
  Vec2 direction_{1, 0};
  /// The most recent first.
  std::array<Vec2, 3> recentMoves_{};
  int stepsSinceAdvance_ = 0;
  int stationaryStepCount_ = 0;
  /// The finger's offset from each key that it has passed: the last one, and two sums.
  Vec2 lastOffset_;
  Vec2 offsetSum_;
  float squaredOffsetSum_ = 0;
  /// The time steps of the completed segments: actual, and typical for their lengths.
  float elapsedStepCount_ = 0;
  float typicalStepCount_ = 0;
};

}  // namespace anyswipe
