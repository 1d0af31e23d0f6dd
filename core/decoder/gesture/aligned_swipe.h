#pragma once

#include <vector>

#include "core/decoder/gesture/swipe.h"
#include "core/layout/key_path.h"

namespace anyswipe {

/// A recorded swipe, aligned with the key path of its target word.
class AlignedSwipe {
 public:
  AlignedSwipe(Stroke stroke, KeyPath keyPath);

  [[nodiscard]] const Stroke& stroke() const { return stroke_; }
  [[nodiscard]] const KeyPath& keyPath() const { return keyPath_; }
  [[nodiscard]] std::span<const std::size_t> keySampleIndices() const { return keySampleIndices_; }

  /// Returns the maximum distance, in key pitches, of a sample from its key or from the segment
  /// between two keys.
  [[nodiscard]] float computeMaxDeviation() const;

  /// Returns the mean offset from each key to its aligned sample, in key pitches.
  [[nodiscard]] Vec2 computeMeanTouchError() const;

 protected:
  Stroke stroke_;
  KeyPath keyPath_;
  /// For each waypoint, the index of its aligned sample in `stroke_`.
  std::vector<std::size_t> keySampleIndices_;
};

}  // namespace anyswipe
