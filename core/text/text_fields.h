#pragma once

#include <string_view>

namespace anyswipe {

/// Returns `text` without leading and trailing spaces and tabs.
inline std::string_view trimWhitespace(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

/// Removes the first field and its `separator` from `text`, and returns the trimmed field.
inline std::string_view consumeField(std::string_view& text, char separator) {
  const std::size_t end = text.find(separator);
  const std::string_view field = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  return trimWhitespace(field);
}

}  // namespace anyswipe
