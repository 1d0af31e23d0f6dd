#include "core/simulation/learned/swipe_state.h"

#include <utility>

namespace anyswipe {
namespace {

/// The height of a QWERTY key divided by its width. Rotations need on-screen proportions.
constexpr float kKeyAspect = 1.39F;
constexpr float kMaxStationaryPitches = 0.05F;

Vec2 toScreen(Vec2 pitches) { return {pitches.x, pitches.y * kKeyAspect}; }

/// Maps probabilities from 1e-7 to 1e-2 onto -1 to 1, logarithmically.
float computeFamiliarity(double wordProbability) {
  return static_cast<float>((std::log10(std::clamp(wordProbability, 1e-7, 1e-2)) + 4.5) / 2.5);
}

float compressCount(auto count) { return 0.3F * std::sqrt(static_cast<float>(count)); }

}  // namespace

SwipeState::SwipeState(KeyPath keyPath, double wordProbability)
    : keyPath_(std::move(keyPath)),
      familiarity_(computeFamiliarity(wordProbability)),
      position_(keyPath_.front().position) {
  if (getSegment(1) != Vec2{}) direction_ = toUnitVector(toScreen(getSegment(1)));
}

Vec2 SwipeState::getSegment(std::size_t index) const {
  if (index == 0 || index >= keyPath_.size()) return {};
  return keyPath_[index].position - keyPath_[index - 1].position;
}

Vec2 SwipeState::encode(Vec2 displacement) const {
  const Vec2 onScreen = toScreen(displacement);
  return Vec2{dot(direction_, onScreen), cross(direction_, onScreen)} *
         (1 / std::sqrt(length(onScreen) + 1e-9F));
}

Vec2 SwipeState::decode(Vec2 encoded) const {
  const Vec2 onScreen =
      (direction_ * encoded.x + perpendicular(direction_) * encoded.y) * length(encoded);
  return {onScreen.x, onScreen.y / kKeyAspect};
}

SwipeFeatures SwipeState::computeFeatures() const {
  const Waypoint& target = keyPath_[targetIndex_];
  const Waypoint& previous = keyPath_[std::max<std::size_t>(targetIndex_, 1) - 1];
  const Vec2 toTarget = encode(target.position - position_);
  const Vec2 lastMove = encode(recentMoves_[0]);
  const float offsetWeight = 1 / static_cast<float>(targetIndex_ + 1);

  SwipeFeatures features{};
  std::size_t count = 0;
  for (const Vec2 vector :
       {toTarget, encode(previous.position - position_), encode(getSegment(targetIndex_ + 1)),
        encode(getSegment(targetIndex_ + 2)), direction_, lastMove, encode(recentMoves_[1]),
        encode(recentMoves_[2]), encode(lastOffset_), encode(offsetSum_ * offsetWeight)}) {
    features[count++] = vector.x;
    features[count++] = vector.y;
  }
  for (const float value :
       {length(toTarget), length(lastMove), length(encode(getSegment(targetIndex_))),
        compressCount(stepsSinceAdvance_), compressCount(stationaryStepCount_),
        compressCount(keyPath_.size()), std::sqrt(squaredOffsetSum_ * offsetWeight),
        std::sqrt((elapsedStepCount_ + 8) / (typicalStepCount_ + 8)), familiarity_}) {
    features[count++] = value;
  }
  for (const bool flag : {targetIndex_ == 0, targetIndex_ == 1, targetIndex_ + 1 == keyPath_.size(),
                          targetIndex_ + 2 == keyPath_.size(), target.isDoubled, previous.isDoubled,
                          stepsSinceAdvance_ == 0}) {
    features[count++] = flag ? 1 : 0;
  }
  return features;
}

void SwipeState::move(Vec2 displacement) {
  position_ += displacement;
  if (targetIndex_ == 0) {
    advance();
    return;
  }
  recentMoves_ = {displacement, recentMoves_[0], recentMoves_[1]};
  ++stepsSinceAdvance_;
  stationaryStepCount_ =
      length(displacement) < kMaxStationaryPitches ? stationaryStepCount_ + 1 : 0;
}

void SwipeState::advance() {
  lastOffset_ = position_ - keyPath_[targetIndex_].position;
  offsetSum_ += lastOffset_;
  squaredOffsetSum_ += dot(lastOffset_, lastOffset_);
  elapsedStepCount_ += static_cast<float>(std::exchange(stepsSinceAdvance_, 0));
  typicalStepCount_ += 5 * std::sqrt(length(getSegment(targetIndex_)));
  const Vec2 segment = getSegment(++targetIndex_);
  if (segment != Vec2{}) direction_ = toUnitVector(toScreen(segment));
}

}  // namespace anyswipe
