#pragma once

#include "core/decoder/gesture/aligned_swipe.h"

namespace anyswipe {

/// Maps a recorded swipe onto the key paths of other words and layouts, to synthesize training
/// data.
class SwipeWarper : public AlignedSwipe {
 public:
  /// `keySize` is the on-screen size of a key pitch along each axis, in any unit.
  SwipeWarper(Stroke stroke, KeyPath keyPath, Vec2 keySize);

  /// Returns how much the turn angles and segment lengths of `target` differ from this key path's.
  /// Both must have the same number of keys. A lower value gives a more realistic warp, because
  /// users slow down at corners.
  [[nodiscard]] float computeDissimilarity(const KeyPath& target) const;

  /// Maps the stroke onto `target`, which must have the same number of keys. Each sample's offset
  /// from the ideal path is rotated with the path, which preserves cut corners and overshoots.
  [[nodiscard]] Stroke warpOnto(const KeyPath& target, Vec2 targetKeySize) const;

 private:
  Vec2 keySize_;
};

/// Returns the typical size of a key pitch of `layout` on a phone, in tenths of the keyboard width.
Vec2 estimateKeySize(const Layout& layout);

}  // namespace anyswipe
