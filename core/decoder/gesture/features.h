#pragma once

#include <cstdint>

#include "core/decoder/gesture/encoder_input.h"
#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// Selects the input channels of an encoder. "The paper" is FUTO Swipe (arXiv 2606.25247).
enum class FeatureSet : std::uint8_t {
  /// The features of version 1 models: motion in key pitches, without absolute position. A longer
  /// swipe has more steps.
  kMotion,
  /// The motion of the stroke after its timestamps are repaired and its sensor noise is removed,
  /// with the amount of both, and the position relative to the swipe's centroid.
  kRepairedMotion,
  /// The paper's features: position in keyboard coordinates and its derivatives, at 64 steps.
  kPaper,
};

struct Features {
  EncoderInput input;
  /// The finger's position (in key pitches) and time at each input step.
  Stroke stepSamples;
  /// The number of steps in the encoder's output for these features.
  int outputStepCount = 0;
};

/// Returns the log of the speed relative to a typical speed (one key pitch per 60 ms). The result
/// is finite even if `pathLength` or `elapsedMs` is 0.
float computeLogSpeed(float pathLength, float elapsedMs);

/// `pitch` is the key pitch as a fraction of the keyboard's size. Reuses the storage of `out`.
void extractFeatures(FeatureSet featureSet, const Stroke& stroke, Vec2 pitch, Features& out);

}  // namespace anyswipe
