// Formatting with plain "{}" placeholders, for the code in core.wasm. {fmt} would add 14 kB to
// every first visit, and std::format far more. Stored layout hashes also depend on this number
// format.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace anyswipe {

/// Returns the shortest string that parses back to the same number.
std::string toString(double number);
std::string toString(float number);
std::string toString(std::integral auto number) { return std::to_string(number); }
inline std::string toString(std::string_view text) { return std::string(text); }

std::string substitutePlaceholders(std::string_view pattern,
                                   std::initializer_list<std::string> values);

/// Replaces each "{}" in `pattern` with the next value. A doubled brace is a literal one.
std::string formatCompact(std::string_view pattern, const auto&... values) {
  return substitutePlaceholders(pattern, {toString(values)...});
}

}  // namespace anyswipe
