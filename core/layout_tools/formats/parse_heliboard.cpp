// Parses HeliBoard's text and JSON layouts, and computes key widths as the app does.
#include <algorithm>
#include <array>
#include <utility>

#include "core/layout_tools/formats/floris_keys.h"
#include "core/layout_tools/formats/heliboard_extra_keys.h"
#include "core/layout_tools/formats/key_spec.h"
#include "core/layout_tools/formats/parsers.h"
#include "core/layout_tools/formats/script.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

using Row = std::vector<floris::Key>;

constexpr float kDefaultKeyWidth = 0.1F;
constexpr float kFunctionWidth = 0.15F;
constexpr float kFillWidth = -1;
/// An overfull row scales only its own keys while the factor is above this. Otherwise shift and
/// backspace are scaled too.
constexpr float kMinKeyOnlyScale = 0.82F;
constexpr float kMaxMatchedWidthRatio = 1.1F;
constexpr int kMaxTextRowCount = 12;
constexpr std::string_view kTextFormatHint =
    "HeliBoard's text has one key on each line, and a blank line only between rows. If each line "
    "is a row of letters, import it from the format \"rows\"";

constexpr auto kActions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"shift", "shift"},
    {"delete", "backspace"},
    {"space", "space"},
    {"action", "enter"},
    {"enter", "enter"},
    {"comma", "comma"},
    {"period", "period"},
    {"symbol_alpha", "symbols"},
    {"symbol", "symbols"},
    {"alpha", "symbols"},
});
constexpr std::string_view kUnsupportedFunctions =
    " numpad emoji com language_switch zwnj ctrl alt fn meta tab esc timestamp voice clipboard "
    "settings undo redo copy cut paste left right up down select_all select_word ";

KeyBinding readLabel(std::string_view label) {
  for (const auto& [name, action] : kActions) {
    if (label == name) return {.action = std::string(action)};
  }
  if (kUnsupportedFunctions.contains(' ' + std::string(label) + ' ')) {
    return {.unsupportedName = std::string(label)};
  }
  return readKeySpec(label.starts_with("$$$") ? "$" : label);
}

float sumKeyWidths(const Row& row) {
  float total = 0;
  for (const floris::Key& key : row) total += key.width;
  return total;
}

/// Sets the final width of each key in `row`. `edgeKeyCount` is the number of function keys that
/// the app adds at its ends. Returns their width.
float fitRow(Row& row, float edgeKeyCount) {
  for (floris::Key& key : row) {
    if (key.width == 0) key.width = key.binding.action == "space" ? kFillWidth : kDefaultKeyWidth;
    if (key.width < 0) key.width = 0;
  }
  const auto fillKeyCount = static_cast<float>(std::ranges::count(row, 0.0F, &floris::Key::width));
  const float edgeKeyWidth = edgeKeyCount > 0 ? kFunctionWidth : 0;
  const float availableWidth = 1 - edgeKeyCount * edgeKeyWidth;
  const float remainingWidth = availableWidth - sumKeyWidths(row);
  for (floris::Key& key : row) {
    if (key.width == 0) key.width = std::max(remainingWidth / fillKeyCount, kDefaultKeyWidth);
  }
  const float total = sumKeyWidths(row);
  if (total <= availableWidth) return edgeKeyWidth;
  const bool keepsEdgeKeyWidth = availableWidth / total > kMinKeyOnlyScale;
  const float factor =
      keepsEdgeKeyWidth ? availableWidth / total : 1 / (total + edgeKeyCount * edgeKeyWidth);
  for (floris::Key& key : row) key.width *= factor;
  return keepsEdgeKeyWidth ? edgeKeyWidth : edgeKeyWidth * factor;
}

/// Narrows the keys of `last` to those of `above` if both rows are uniform and the widths are
/// close.
void matchRowAbove(Row& last, const Row& above) {
  if (last.empty() || above.empty()) return;
  const auto isUniform = [](const Row& row) {
    return std::ranges::all_of(row, [&](const floris::Key& key) {
      return key.width == row[0].width && key.binding != KeyBinding();
    });
  };
  const float ratio = last[0].width / above[0].width;
  if (ratio < 1 || ratio > kMaxMatchedWidthRatio + 1e-5F || !isUniform(last) || !isUniform(above))
    return;
  for (floris::Key& key : last) key.width = above[0].width;
}

ParsedLayout layOutHeliBoardRows(floris::Rows rows) {
  // In a caseless script the app shows shift only if some key changes with it.
  const bool hasShift = isCasedScript(floris::joinKeyTexts(rows)) || floris::hasShiftedStates(rows);
  Row bottom;
  if (rows.size() > 1 && rows.back().size() == 2) {
    // A last row of two keys replaces the comma and the period beside the space bar.
    bottom = {{{.action = "symbols"}, kFunctionWidth},
              rows.back()[0],
              {{.action = "space"}},
              rows.back()[1],
              {{.action = "enter"}, kFunctionWidth}};
    rows.pop_back();
  }
  const std::size_t last = rows.size() - 1;
  if (!bottom.empty()) rows.push_back(std::move(bottom));

  ParsedLayout parsed;
  parsed.addsLanguageLetters = true;
  parsed.keepsAccentedExtras = true;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!hasShift) {
      std::erase_if(rows[i], [](const floris::Key& key) { return key.binding.action == "shift"; });
    }
    const auto top = static_cast<float>(i);
    const float edgeKeyWidth = fitRow(rows[i], i != last ? 0 : hasShift ? 2 : 1);
    const float shiftWidth = hasShift ? edgeKeyWidth : 0;
    if (i == last && i > 0) matchRowAbove(rows[i], rows[i - 1]);
    parsed.addKey({.action = "shift"}, {0, top}, {shiftWidth, 1});
    parsed.addKey({.action = "backspace"}, {1 - edgeKeyWidth, top}, {edgeKeyWidth, 1});
    float left = (1 + shiftWidth - edgeKeyWidth - sumKeyWidths(rows[i])) / 2;
    for (const floris::Key& key : rows[i]) {
      parsed.addKey(key.binding, {left, top}, {key.width, 1});
      left += key.width;
    }
  }
  return parsed;
}

/// Detects text that is not a HeliBoard layout. A long ASCII word that is not a function's name
/// occurs in prose and in the format "rows", but not as a key label.
bool isLongWord(const KeyBinding& binding) {
  constexpr std::size_t kMaxPlausibleLabelLength = 4;
  return binding.text.size() > kMaxPlausibleLabelLength &&
         std::ranges::all_of(binding.text, [](char c) { return (c & 0x80) == 0; }) &&
         binding.text[0] != '.';
}

}  // namespace

ParsedLayout parseHeliBoardJson(const Node& rows) {
  return layOutHeliBoardRows(floris::readRows(rows, readLabel));
}

ParsedLayout parseHeliBoardText(std::string_view text, std::string_view language) {
  floris::Rows rows;
  bool startsRow = true;
  int line = 1;
  for (std::size_t start = 0; start < text.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::vector<std::string_view> labels =
        splitTokens(text.substr(start, end - start), " \t\r");
    start = end + 1;
    if (std::exchange(startsRow, labels.empty()) && !labels.empty()) rows.emplace_back();
    if (labels.empty()) continue;
    KeyBinding binding = readLabel(labels[0]);
    if ((isLongWord(binding) && !labels[0].starts_with('\\')) || rows.size() > kMaxTextRowCount) {
      throwErrorAtLine(line, quoteForMessage(labels[0]) + " fits no known layout format. " +
                                 std::string(kTextFormatHint));
    }
    for (const std::string_view label : std::span(labels).subspan(1)) {
      binding.extras.push_back(readLabel(label).text);
    }
    rows.back().push_back({std::move(binding)});
  }
  if (rows.empty()) throwErrorAtLine(1, "the file is empty");
  const auto hasPopups = [](const floris::Key& key) { return !key.binding.extras.empty(); };
  if (rows.size() == 1 && rows[0].size() > 1 && std::ranges::all_of(rows[0], hasPopups)) {
    throwErrorAtLine(1, kTextFormatHint);
  }
  std::vector<std::string> notes = appendHeliBoardExtraKeys(rows, language);
  ParsedLayout parsed = layOutHeliBoardRows(std::move(rows));
  parsed.notes = std::move(notes);
  return parsed;
}

}  // namespace anyswipe
