#pragma once

#include <cstdint>
#include <vector>

#include "core/decoder/gesture/features.h"
#include "training/bindings/swipe_source.h"

namespace anyswipe {

struct BatchOptions {
  FeatureSet features = FeatureSet::kMotion;
  int stepCount = 0;
  /// Empty steps after each swipe, so that no convolution spans two swipes.
  int gapStepCount = 0;
  /// The fraction of the swipes that are transformed together with their keys.
  float augmentedFraction = 1;
};

/// Swipes of varying length, concatenated along a time axis of `BatchOptions::stepCount` steps.
struct Batch {
  int channelCount = 0;
  /// A row-major matrix with one row per step and one column per channel.
  std::vector<float> features;
  /// For each step, the finger's x and y.
  std::vector<float> fingerPositions;
  /// For each swipe: the index of its first step, its step count, key count and target count.
  std::vector<std::int64_t> sizes;
  /// The x and y of each key of each swipe. These and `fingerPositions` are in key pitches, or in
  /// normalized layout coordinates for `FeatureSet::kPaper`.
  std::vector<float> keys;
  /// The CTC target key indices of all swipes, concatenated. A doubled letter is repeated only for
  /// `FeatureSet::kPaper`.
  std::vector<std::int64_t> targets;
};

Batch sampleBatch(const SwipeSource& source, const SwipeMix& mix, const BatchOptions& options,
                  Random& random);

}  // namespace anyswipe
