#include "core/lexicon/personal/touch_offset.h"

#include "core/base/compact_format.h"
#include "core/base/error.h"

namespace anyswipe {
namespace {

/// The mean touch error of all users, slightly below the key's center. The ranker already models
/// it.
constexpr Vec2 kPopulationMeanTouchError{0.02F, 0.07F};
/// Half a key pitch. A larger offset would put the finger on the adjacent key.
constexpr float kMaxTouchOffset = 0.5F;
constexpr float kLearningRate = 0.04F;

}  // namespace

void TouchOffset::learn(Vec2 meanTouchError) {
  const Vec2 residual = meanTouchError - kPopulationMeanTouchError;
  offset_ = lerp(offset_,
                 {std::clamp(residual.x, -kMaxTouchOffset, kMaxTouchOffset),
                  std::clamp(residual.y, -kMaxTouchOffset, kMaxTouchOffset)},
                 kLearningRate);
}

Json TouchOffset::toJson() const { return {{"x", offset_.x}, {"y", offset_.y}}; }

TouchOffset TouchOffset::fromJson(const Json& json) {
  const auto readAxis = [&](const char* axis) {
    const double value = getNumberField(json, axis, "the profile's offset");
    if (std::abs(value) > kMaxTouchOffset) {
      throw Error(
          formatCompact("the profile's offset \"{}\" must be from -{} to {} key pitches, got {}",
                        axis, kMaxTouchOffset, kMaxTouchOffset, value));
    }
    return static_cast<float>(value);
  };
  TouchOffset touchOffset;
  touchOffset.offset_ = {readAxis("x"), readAxis("y")};
  return touchOffset;
}

}  // namespace anyswipe
