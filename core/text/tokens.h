#pragma once

#include <string_view>
#include <vector>

namespace anyswipe {

/// Splits `text` at any character of `separators`, and omits empty tokens.
std::vector<std::string_view> splitTokens(std::string_view text,
                                          std::string_view separators = " \t\r\n");

/// Returns every line, including blank ones, without line terminators or a byte order mark.
std::vector<std::string_view> splitLines(std::string_view text);

}  // namespace anyswipe
