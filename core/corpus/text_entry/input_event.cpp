#include "core/corpus/text_entry/input_event.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// In the order of InputEvent::Type.
constexpr std::array<std::string_view, 4> kEventTypeNames{"swipe", "tap", "suggestion", "delete"};
/// The year 2286, in epoch milliseconds.
constexpr double kMaxEventTimeMs = 1e13;

double readEventTime(const Json& event, const char* name) {
  const auto value = event.find(name);
  const double timeMs = value != event.end() && value->is_number() ? value->get<double>() : -1;
  if (timeMs < 0 || timeMs > kMaxEventTimeMs) {
    throw Error(formatCompact("\"{}\" must be a time in epoch milliseconds", name));
  }
  return timeMs;
}

const std::string* findEventString(const Json& event, const char* name) {
  const auto value = event.find(name);
  return value == event.end() ? nullptr : value->get_ptr<const std::string*>();
}

InputEvent readInputEvent(const Json& event) {
  const std::string* typeName = findEventString(event, "type");
  if (typeName == nullptr || !std::ranges::contains(kEventTypeNames, *typeName)) {
    throw Error("\"type\" must be swipe, tap, suggestion or delete");
  }
  const std::string* text = findEventString(event, "text");
  if (text == nullptr || toCodePoints(*text).size() > InputEvent::kMaxTextLength) {
    throw Error(formatCompact("\"text\" must be a string of at most {} characters",
                              InputEvent::kMaxTextLength));
  }
  const auto typeIndex = std::ranges::find(kEventTypeNames, *typeName) - kEventTypeNames.begin();
  const double endMs = readEventTime(event, "t");
  return {static_cast<InputEvent::Type>(typeIndex),
          event.contains("start") ? readEventTime(event, "start") : endMs, endMs, *text};
}

}  // namespace

std::vector<InputEvent> readInputEvents(const Json& events) {
  if (!events.is_array() || events.size() > InputEvent::kMaxCount) {
    throw Error(
        formatCompact("\"events\" must be an array of at most {} events", InputEvent::kMaxCount));
  }
  std::vector<InputEvent> result;
  for (const Json& event : events) {
    try {
      result.push_back(readInputEvent(event));
    } catch (const Error& error) {
      throw Error(formatCompact("event {}: {}", result.size() + 1, error.what()));
    }
  }
  return result;
}

}  // namespace anyswipe
