#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/vec2.h"

namespace anyswipe {

/// A rectangle in normalized keyboard coordinates: 0 to 1 on each axis, from the top left.
struct KeyRect {
  Vec2 center;
  Vec2 halfSize;
};

struct Key {
  /// Case-folded letters. The first is the key's label, and the others are also swiped on this key.
  std::u32string letters;
  KeyRect rect;
};

/// A key that is displayed and tapped but never swiped, such as "backspace" or "shift".
struct FunctionKey {
  std::string action;
  KeyRect rect;
  /// The text that the key inserts if `action` is "text".
  std::string text = {};
};

struct LayoutInfo {
  std::string name;
  std::string title;
  std::string credit;
  std::string language;
  /// The keyboard's width divided by its height, if the file specifies it.
  std::optional<float> aspect;
  std::vector<FunctionKey> functionKeys;
};

/// A keyboard layout: rectangular keys at arbitrary positions. A letter may be on several keys, and
/// a key may have several letters.
class Layout {
 public:
  /// Throws an Error if `keys` is empty, the key count exceeds the limit, or a key has no letter,
  /// no size or a center outside the keyboard.
  explicit Layout(std::vector<Key> keys, LayoutInfo info = {});

  [[nodiscard]] std::span<const Key> keys() const { return keys_; }
  [[nodiscard]] const LayoutInfo& info() const { return info_; }

  /// The median distance between adjacent keys on each axis, in normalized coordinates. The decoder
  /// measures distances in pitches, so that its thresholds apply to every layout.
  [[nodiscard]] Vec2 pitch() const { return pitch_; }
  [[nodiscard]] Vec2 toPitches(Vec2 normalized) const {
    return {normalized.x / pitch_.x, normalized.y / pitch_.y};
  }
  [[nodiscard]] Vec2 fromPitches(Vec2 inPitches) const {
    return {inPitches.x * pitch_.x, inPitches.y * pitch_.y};
  }

  /// Returns the keyboard's width divided by its height: `info().aspect` if it is set, otherwise
  /// the ratio that gives keys the proportions of a phone keyboard's.
  [[nodiscard]] float getAspectRatio() const;

 private:
  std::vector<Key> keys_;
  LayoutInfo info_;
  Vec2 pitch_;
};

}  // namespace anyswipe
