#include "core/lexicon/word_lists/table_cells.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <string>

#include "core/text/text_fields.h"

namespace anyswipe {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kDigitGroupSize = 3;
/// Bounds the memory that one line can take.
constexpr std::size_t kMaxCellCount = 256;

bool isDigitString(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

std::size_t findSeparator(std::string_view text, char separator, std::size_t start) {
  return separator == ' ' ? text.find_first_of(" \t", start) : text.find(separator, start);
}

/// Returns the index of the quote that closes the first cell of `text`, or npos if that cell is not
/// quoted.
std::size_t findClosingQuote(std::string_view text, char separator) {
  if (!text.starts_with('"')) return std::string_view::npos;
  std::size_t index = text.find('"', 1);
  while (index != std::string_view::npos && text.substr(index).starts_with("\"\"")) {
    index = text.find('"', index + 2);
  }
  if (index == std::string_view::npos) return index;
  const std::string_view rest = text.substr(index + 1);
  return trimWhitespace(rest.substr(0, findSeparator(rest, separator, 0))).empty()
             ? index
             : std::string_view::npos;
}

}  // namespace

char detectSeparator(std::span<const std::string_view> lines) {
  // A separator that is in exactly half of the lines is used only if none is in more.
  for (const std::size_t minCount : {lines.size() / 2 + 1, (lines.size() + 1) / 2}) {
    for (const char separator : std::string_view("\t;|, ")) {
      const std::size_t matchCount = std::ranges::count_if(
          lines, [=](std::string_view line) { return trimWhitespace(line).contains(separator); });
      if (matchCount > 0 && matchCount >= minCount) return separator;
    }
  }
  return kNoSeparator;
}

Cells splitCells(std::string_view line, char separator) {
  Cells cells;
  while (cells.size() < kMaxCellCount) {
    const std::size_t start = line.find_first_not_of(separator == '\t' ? " " : " \t");
    if (start == std::string_view::npos) break;
    line.remove_prefix(start);
    const std::size_t quote = findClosingQuote(line, separator);
    const bool isQuoted = quote != std::string_view::npos;
    const std::size_t end = findSeparator(line, separator, isQuoted ? quote : 0);
    cells.push_back(trimWhitespace(isQuoted ? line.substr(1, quote - 1) : line.substr(0, end)));
    if (end == std::string_view::npos) break;
    line.remove_prefix(end + 1);
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

Cells joinPhraseCells(Cells cells) {
  if (cells.size() <= 2 || std::ranges::find_if(cells, isNumeric) != cells.end() - 1) return cells;
  const std::string_view lastWord = cells[cells.size() - 2];
  const std::string_view phrase(std::to_address(cells.front().begin()),
                                std::to_address(lastWord.end()));
  if (phrase.find_first_of("\t\"") != std::string_view::npos) return cells;
  return {phrase, cells.back()};
}

bool isNumeric(std::string_view cell) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  return parseNumber(cell, '.') || parseNumber(cell, ',');
}

std::optional<double> parseNumber(std::string_view cell, char decimalMark) {
  // This also excludes "nan", "infinity" and hexadecimal, which strtod accepts.
  if (cell.empty() || cell.find_first_not_of("0123456789.,' eE+-") != std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view groupMarks = decimalMark == '.' ? ", '" : ". '";
  std::string normalized(cell.substr(0, cell.find_first_not_of(kDigits)));
  const bool canHaveGroups =
      !normalized.empty() && normalized.size() <= kDigitGroupSize && normalized[0] != '0';
  cell.remove_prefix(normalized.size());
  while (canHaveGroups && !cell.empty() && groupMarks.contains(cell.front())) {
    const std::string_view group = cell.substr(1, cell.find_first_not_of(kDigits, 1) - 1);
    if (group.size() != kDigitGroupSize) return std::nullopt;
    normalized += group;
    cell.remove_prefix(1 + group.size());
  }
  if (cell.find_first_of(groupMarks) != std::string_view::npos) return std::nullopt;
  normalized += cell;
  std::ranges::replace(normalized, decimalMark, '.');
  char* end = nullptr;
  const double number = std::strtod(normalized.c_str(), &end);
  if (*end != '\0' || !std::isfinite(number) || number < 0) return std::nullopt;
  return number;
}

bool hasSplitDigitGroup(const Cells& cells) {
  return std::ranges::adjacent_find(cells, [](std::string_view left, std::string_view right) {
           return isDigitString(left) && left.size() <= kDigitGroupSize && isDigitString(right) &&
                  right.size() == kDigitGroupSize;
         }) != cells.end();
}

}  // namespace anyswipe
