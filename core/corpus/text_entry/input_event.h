// The input log of one transcribed phrase. docs/reference/studies.md describes its fields.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace anyswipe {

struct InputEvent {
  static constexpr std::size_t kMaxCount = 1000;
  /// In code points.
  static constexpr std::size_t kMaxTextLength = 1000;

  enum Type : std::uint8_t { kSwipe, kTap, kSuggestion, kDelete };

  Type type = kTap;
  /// The times of pointer-down and pointer-up.
  double startMs = 0;
  double endMs = 0;
  /// The whole text after the event.
  std::string text;
};

/// Reads an array of objects with "type", "t", "text" and an optional "start". Throws an Error that
/// names the invalid event and field.
std::vector<InputEvent> readInputEvents(const Json& events);

}  // namespace anyswipe
