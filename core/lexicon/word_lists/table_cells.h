// The syntax of a delimited word list: its separator, its cells and its numbers.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace anyswipe {

using Cells = std::vector<std::string_view>;

/// The separator of a list that has a single column.
inline constexpr char kNoSeparator = '\0';

/// Returns the first of tab, semicolon, "|", comma and space that at least half of `lines` contain,
/// or kNoSeparator.
char detectSeparator(std::span<const std::string_view> lines);

/// Cells are trimmed and unquoted, and trailing empty ones are dropped. The separator ' ' stands
/// for any run of spaces and tabs.
Cells splitCells(std::string_view line, char separator);

/// Joins all but the last of space-separated `cells` if they are words and the last is a number, as
/// in "New York 7". Returns any other `cells` unchanged.
Cells joinPhraseCells(Cells cells);

/// Whether `cell` is a number in any notation, a negative one included.
bool isNumeric(std::string_view cell);

/// Parses a non-negative number whose decimal mark is `decimalMark` ('.' or ','). The other mark,
/// a space or an apostrophe may separate groups of three digits.
std::optional<double> parseNumber(std::string_view cell, char decimalMark = '.');

/// Whether two adjacent cells could be one number, split at its thousands separator.
bool hasSplitDigitGroup(const Cells& cells);

}  // namespace anyswipe
