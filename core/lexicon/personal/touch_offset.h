#pragma once

#include "core/base/json.h"
#include "core/base/vec2.h"

namespace anyswipe {

/// One user's systematic touch error relative to the average user's, in key pitches.
class TouchOffset {
 public:
  /// Updates the offset. `meanTouchError` is the mean vector from an accepted word's keys to the
  /// finger.
  void learn(Vec2 meanTouchError);

  /// An exponential moving average over the learned words, initially zero.
  [[nodiscard]] Vec2 value() const { return offset_; }

  [[nodiscard]] Json toJson() const;
  static TouchOffset fromJson(const Json& json);

 private:
  Vec2 offset_;
};

}  // namespace anyswipe
