// Parses FlorisBoard's JSON layouts.
#include <algorithm>

#include "core/layout_tools/formats/floris_keys.h"
#include "core/layout_tools/formats/parsers.h"
#include "core/layout_tools/formats/script.h"

namespace anyswipe {
namespace {

/// In widths of a letter key.
constexpr float kKeyboardWidth = 10;
constexpr float kWideKeyWidth = 1.56F;
constexpr float kWideKeyShrink = 1.5F;

/// The app's Dvorak layouts take q and z from the bottom row of their modifier file.
void addDvorakBottomRow(std::string_view labels, float top, ParsedLayout& parsed) {
  if (!labels.contains("aoeui") || labels.contains('q') || labels.contains('z')) return;
  constexpr float kSpaceWidth = kKeyboardWidth - 2 * kWideKeyWidth - 3;
  // The blank key is the app's emoji or language key.
  const floris::Rows::value_type row{{{.action = "symbols"}, kWideKeyWidth},
                                     {{.text = "q"}, 1},
                                     {{}, 1},
                                     {{.action = "space"}, kSpaceWidth},
                                     {{.text = "z"}, 1},
                                     {{.action = "enter"}, kWideKeyWidth}};
  float left = 0;
  for (const floris::Key& key : row) {
    parsed.addKey(key.binding, {left, top}, {key.width, 1});
    left += key.width;
  }
  parsed.notes.emplace_back(
      "FlorisBoard's bottom row for Dvorak is not in the file, and was added: q z.");
}

/// Adds a note if one or two of the letters a to z are missing. They may be in the bottom row,
/// which FlorisBoard defines in another file.
void addMissingLatinNote(ParsedLayout& parsed) {
  std::string missing;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const auto insertsLetter = [&](const ParsedKey& key) {
      return key.binding.text == std::string(1, letter);
    };
    if (std::ranges::none_of(parsed.keys, insertsLetter)) (missing += ' ') += letter;
  }
  constexpr std::size_t kMaxMissingListLength = 4;  // two letters, each after a space
  if (missing.empty() || missing.size() > kMaxMissingListLength) return;
  parsed.notes.push_back("This file has no key for" + missing +
                         ". FlorisBoard can add keys beside the space bar from another file, "
                         "named in its extension.json.");
}

}  // namespace

ParsedLayout parseFlorisBoardLayout(const Node& list) {
  floris::Rows rows = floris::readRows(
      list, [](std::string_view label) { return KeyBinding{.text = std::string(label)}; });
  const std::string labels = floris::joinKeyTexts(rows);
  // The app's modifier files for Hebrew and the Arabic script have no shift key.
  if (!isRightToLeftScript(labels) || floris::hasShiftedStates(rows)) {
    rows.back().insert(rows.back().begin(), {{.action = "shift"}});
  }
  rows.back().push_back({{.action = "backspace"}});

  const auto isWide = [](const floris::Key& key) { return !key.binding.action.empty(); };
  ParsedLayout parsed;
  parsed.width = kKeyboardWidth;
  parsed.addsLanguageLetters = true;
  float top = 0;
  for (const auto& row : rows) {
    const auto wideCount = static_cast<float>(std::ranges::count_if(row, isWide));
    const float narrowCount = static_cast<float>(row.size()) - wideCount;
    const float excessWidth = narrowCount + wideCount * kWideKeyWidth - kKeyboardWidth;
    const float shrink = std::max(excessWidth, 0.0F) / (narrowCount + wideCount * kWideKeyShrink);
    float left = std::max(-excessWidth, 0.0F) / 2;
    for (const floris::Key& key : row) {
      const float width = isWide(key) ? kWideKeyWidth - shrink * kWideKeyShrink : 1 - shrink;
      parsed.addKey(key.binding, {left, top}, {width, 1});
      left += width;
    }
    ++top;
  }
  addDvorakBottomRow(labels, top, parsed);
  addMissingLatinNote(parsed);
  return parsed;
}

}  // namespace anyswipe
