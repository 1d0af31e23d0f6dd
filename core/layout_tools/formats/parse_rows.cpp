// Parses the format "rows": one line of letters for each row, with _ for a gap.
#include <algorithm>

#include "core/base/error.h"
#include "core/layout/key_letter.h"
#include "core/layout_tools/formats/notes.h"
#include "core/layout_tools/formats/parsers.h"
#include "core/text/letters.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr char32_t kGap = U'_';
/// In key widths.
constexpr float kMaxFunctionKeyWidth = 1.5F;

/// Matches whitespace, and the bidirectional marks in text copied from a right-to-left page.
bool isIgnoredInRow(char32_t character) {
  return character <= U' ' || character == 0xA0 || (character >= 0x2000 && character <= 0x200B) ||
         character == 0x200E || character == 0x200F || character == 0x61C ||
         (character >= 0x2028 && character <= 0x202F) ||
         (character >= 0x2066 && character <= 0x2069) || character == 0x3000 || character == 0xFEFF;
}

/// Normalizes `line` to NFC, except for the letters that NFC would split into two keys.
std::u32string composeRow(std::string_view line, const Unicode& unicode) {
  std::u32string row;
  std::u32string pending;
  const auto flushPending = [&] {
    row += toCodePoints(unicode.compose(toUtf8(pending)));
    pending.clear();
  };
  for (const char32_t character : toCodePoints(line)) {
    if (expandKeyLetter(character, unicode).size() == 1) {
      pending += character;
    } else {
      flushPending();
      row += character;
    }
  }
  flushPending();
  return row;
}

/// Fills the rows above the first and below the last row that has a letter with gaps, and lists
/// them in a note. buildLayout crops these rows, but reports neither gaps nor commas and periods.
void clearOuterRowsWithoutLetters(std::span<std::u32string> rows, const Unicode& unicode,
                                  std::vector<std::string>& notes) {
  const auto hasLetter = [&](const std::u32string& row) {
    return std::ranges::any_of(row, [&](char32_t character) {
      return isLetterKey({.text = toUtf8({&character, 1})}, unicode);
    });
  };
  const auto first = std::ranges::find_if(rows, hasLetter);
  const auto last = std::ranges::find_last_if(rows, hasLetter).begin();
  std::vector<std::string> omittedRows;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    if (row >= first && row <= last) continue;
    omittedRows.push_back(toUtf8(*row));
    std::ranges::fill(*row, kGap);
  }
  addListNote(notes, "Top and bottom rows without letters are left out", omittedRows);
}

}  // namespace

ParsedLayout parseRowsLayout(std::string_view text, const Unicode& unicode) {
  std::vector<std::u32string> rows;
  for (const std::string_view line : splitTokens(text, "\r\n")) {
    std::u32string row = composeRow(line, unicode);
    std::erase_if(row, isIgnoredInRow);
    if (!row.empty()) rows.push_back(std::move(row));
  }
  if (rows.empty()) throw Error("there are no rows: type a line of letters for each");

  ParsedLayout parsed;
  parsed.width = static_cast<float>(std::ranges::max(rows, {}, &std::u32string::size).size());
  clearOuterRowsWithoutLetters(rows, unicode, parsed.notes);
  float top = 0;
  float margin = 0;
  for (const std::u32string& row : rows) {
    margin = (parsed.width - static_cast<float>(row.size())) / 2;
    float left = margin;
    for (const char32_t letter : row) {
      if (letter != kGap) parsed.addKey({.text = toUtf8({&letter, 1})}, {left, top}, {1, 1});
      ++left;
    }
    ++top;
  }
  if (margin >= 1) {
    const float width = std::min(margin, kMaxFunctionKeyWidth);
    parsed.addKey({.action = "shift"}, {0, top - 1}, {width, 1});
    parsed.addKey({.action = "backspace"}, {parsed.width - width, top - 1}, {width, 1});
  }
  return parsed;
}

}  // namespace anyswipe
