#include "core/simulation/user_model.h"

namespace anyswipe {
namespace {

constexpr Vec2 kMaxKeyboardSizeMm{66, 46};
constexpr Vec2 kQwertyPitchMm{6.6F, 9.17F};
/// The fraction of touch error variance that is constant in millimeters, regardless of key size.
/// This value is assumed, because all available real swipes come from one layout.
constexpr float kFixedVarianceFraction = 0.5F;

// Fitted to the real swipes of the dev split. Compared with the training styles, real users are
// slower and usually more precise, but miss by a whole key more often, especially on the first key.
constexpr float kAimErrorScale = 0.85F;
constexpr float kMovementTimeScale = 1.13F;
constexpr float kFirstKeyNoiseScale = 1.05F;
constexpr float kNoiseScaleLogStdDev = 0.45F;
constexpr float kExtraDwellProbability = 0.3F;

}  // namespace

Vec2 computePitchMm(const Layout& layout) {
  const float aspect = layout.getAspectRatio();
  const float width = std::min(kMaxKeyboardSizeMm.x, kMaxKeyboardSizeMm.y * aspect);
  return {layout.pitch().x * width, layout.pitch().y * width / aspect};
}

Vec2 computeTouchErrorScale(const Layout& layout) {
  const auto computeScale = [](float pitchRatio) {
    return std::sqrt(std::lerp(1.0F, pitchRatio * pitchRatio, kFixedVarianceFraction));
  };
  const Vec2 pitch = computePitchMm(layout);
  return {computeScale(kQwertyPitchMm.x / pitch.x), computeScale(kQwertyPitchMm.y / pitch.y)};
}

SwipeStyle sampleSwipeStyle(const Layout& layout, Random& random) {
  SwipeStyle style = sampleTrainingStyle(random);
  const Vec2 factor = computeTouchErrorScale(layout) * kAimErrorScale;
  style.aimStdDev = {style.aimStdDev.x * factor.x, style.aimStdDev.y * factor.y};
  style.movementMs *= kMovementTimeScale;
  style.firstKeyNoiseScale = kFirstKeyNoiseScale;
  style.noiseScaleLogStdDev = kNoiseScaleLogStdDev;
  style.dwellProbability += kExtraDwellProbability;
  return style;
}

}  // namespace anyswipe
