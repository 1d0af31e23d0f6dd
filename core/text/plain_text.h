// String utilities that need no Unicode tables.
#pragma once

#include <string>
#include <string_view>

namespace anyswipe {

inline std::string_view stripByteOrderMark(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

/// Converts only ASCII letters, which suits identifiers and language codes.
inline std::string toAsciiLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

/// Returns the primary subtag of a language tag: "en" for "en-GB".
inline std::string_view stripRegionSubtag(std::string_view tag) {
  return tag.substr(0, tag.find_first_of("-_"));
}

}  // namespace anyswipe
