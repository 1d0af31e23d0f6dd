#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/layout_tools/formats/futo_keys.h"
#include "core/layout_tools/formats/futo_palette.h"
#include "core/layout_tools/formats/grid.h"
#include "core/layout_tools/formats/key_spec.h"
#include "core/layout_tools/formats/script.h"
#include "core/layout_tools/formats/writers.h"

namespace anyswipe {
namespace {

using futo::Palette;

/// As a fraction of the keyboard's height.
constexpr float kMinGapRowHeight = 0.012F;
/// A `minGapHeight` for toGrid that no gap reaches.
constexpr float kNoGapRows = 2;
/// Otherwise the app replaces some letters by language, such as ы by і in Ukrainian.
constexpr std::string_view kLiteralKeysAttribute = "attributes: {useKeySpecShortcut: false}\n";

std::string formatFutoHeader(const Layout& layout) {
  const LayoutInfo& info = layout.info();
  const std::string_view title = !info.title.empty() ? info.title : info.name;
  std::string text = "name: " + quoteJsonString(title.empty() ? "Anyswipe layout" : title) + '\n';
  if (!info.credit.empty()) text += "description: " + quoteJsonString(info.credit) + '\n';
  if (!info.language.empty()) text += "languages: " + quoteJsonString(info.language) + '\n';
  return text.append(kLiteralKeysAttribute);
}

/// Returns the YAML type of a function key. Space and symbols are written as base keys, which older
/// versions of the app also accept.
std::string_view getFutoKeyType(std::string_view action) {
  if (action == "backspace") return "delete";
  if (action == "space") return R"(base, spec: "!icon/space_key|!code/key_space")";
  if (action == "symbols") {
    return R"(base, spec: "!text/keylabel_to_symbol|!code/key_switch_alpha_symbol")";
  }
  return action == "shift" || action == "enter" ? action : "gap";
}

/// `attributes` is the content of a YAML flow mapping, or empty.
std::string writeKey(const Cell& cell, const std::string& attributes) {
  const KeyBinding& binding = cell.binding;
  const std::string suffix = attributes.empty() ? "}" : ", attributes: {" + attributes + "}}";
  if (binding.text.empty())
    return fmt::format("{{type: {}{}", getFutoKeyType(binding.action), suffix);

  std::string key = quoteJsonString(writeKeySpec(binding.text));
  std::string extras;
  for (const std::string& extra : binding.extras) {
    extras += (extras.empty() ? "" : ", ") + quoteJsonString(writeKeySpec(extra));
  }
  if (!attributes.empty()) {
    key = "{type: base, spec: " + key + (extras.empty() ? "" : ", moreKeys: [" + extras + "]") +
          suffix;
  } else if (!extras.empty()) {
    key = '[' + key + ", " + extras + ']';
  }
  const bool isApostrophe = cell.isLetter && binding.text == "'";
  return isApostrophe ? "{type: case, normal: " + key + R"(, swipeLetter: "'"})" : key;
}

/// `invertsAnchor` makes a key differ from an identical neighbor, so that the app does not merge
/// them. Anchors have no other effect in a full row.
std::string formatAttributes(const Cell& cell, std::size_t widthIndex, bool invertsAnchor) {
  const std::string& action = cell.binding.action;
  if (widthIndex == 0 && action.empty() && cell.rowSpan == 1 && !invertsAnchor) return {};
  std::string text = fmt::format("width: {}", Palette::getName(widthIndex));
  if (cell.rowSpan > 1) text += fmt::format(", rowSpan: {}", cell.rowSpan);
  const bool isBaseKey = action == "space" || action == "symbols";
  if (isBaseKey) text += ", style: Functional, showPopup: false, moreKeyMode: OnlyExplicit";
  if (action == "space") text += ", longPressEnabled: true";
  if (invertsAnchor) text += fmt::format(", anchored: {}", isBaseKey || action.empty());
  return text;
}

std::string writeCells(std::span<const Cell> cells, const Palette& palette) {
  std::string text;
  float expectedEnd = 0;
  float writtenEnd = 0;
  const Cell* previous = nullptr;
  const auto appendKey = [&](const Cell& cell, std::size_t widthIndex, bool invertsAnchor) {
    text += "      - " + writeKey(cell, formatAttributes(cell, widthIndex, invertsAnchor)) + '\n';
    writtenEnd += palette.getWidth(widthIndex);
    previous = &cell;
  };
  bool invertsAnchor = false;
  for (const Cell& cell : cells) {
    expectedEnd += cell.width;
    if (cell.isGap()) {
      for (const std::size_t index : palette.fitGap(expectedEnd - writtenEnd, 1 - writtenEnd)) {
        appendKey(cell, index, false);
      }
      continue;
    }
    invertsAnchor = previous != nullptr && previous->binding == cell.binding && !invertsAnchor;
    const auto [widthIndex, count] = palette.fitKey(expectedEnd - writtenEnd, 1 - writtenEnd);
    for (int copy = 0; copy < count; ++copy) appendKey(cell, widthIndex, invertsAnchor);
  }
  // Otherwise the app would center the row.
  if (writtenEnd < 0.995F) text += "      - {type: gap, attributes: {width: Grow}}\n";
  return text;
}

/// Returns the actions that every keyboard needs and `layout` has no key for.
std::vector<std::string_view> findMissingActions(const Layout& layout) {
  std::vector<std::string_view> actions{"symbols", "space", "backspace", "enter"};
  if (isCasedScript(joinLabels(layout))) actions.emplace_back("shift");
  for (const PositionedCell& key : listCells(layout)) std::erase(actions, key.cell.binding.action);
  return actions;
}

/// Every key but space is FunctionalKey, so the space bar does not depend on the letters' width.
std::string writeAddedBottomRow(bool hasShift, bool hasBackspace) {
  const auto formatPunctuation = [](char mark) {
    return fmt::format(
        R"({{type: base, spec: "{}", attributes: {{width: FunctionalKey, moreKeyMode: All}}}})",
        mark);
  };
  std::string text = "  - bottom:\n      - $symbols\n";
  if (hasShift) text += "      - $shift\n";
  text += fmt::format("      - {}\n      - $space\n      - {}\n", formatPunctuation(','),
                      formatPunctuation('.'));
  if (hasBackspace) text += "      - $delete\n";
  return text + "      - $enter\n";
}

void checkLetterRowCount(std::size_t rowCount) {
  if (rowCount <= futo::kMaxLetterRowCount) return;
  throw Error(fmt::format("it has {} rows of letters, and the app takes at most {} rows", rowCount,
                          futo::kMaxLetterRowCount));
}

}  // namespace

WrittenLayout writePlainFuto(const Layout& layout) {
  std::string text = formatFutoHeader(layout) + "rows:\n";
  std::size_t rowCount = 0;
  for (const GridRow& row : toGrid(layout, kNoGapRows)) {
    std::string keys;
    for (const Cell& cell : row.cells) {
      if (!cell.binding.text.empty()) keys += (keys.empty() ? "" : ", ") + writeKey(cell, "");
    }
    if (keys.empty()) continue;
    text += "  - letters: [" + keys + "]\n";
    ++rowCount;
  }
  checkLetterRowCount(rowCount);
  return {text};
}

WrittenLayout writeExactFuto(const Layout& layout) {
  const std::vector<std::string_view> missing = findMissingActions(layout);
  std::vector<GridRow> rows = toGrid(layout, kMinGapRowHeight);
  const std::size_t layoutBottomRowCount = missing.empty() && rows.size() > 1 ? 1 : 0;
  if (rows.size() - layoutBottomRowCount > futo::kMaxLetterRowCount)
    rows = toGrid(layout, kNoGapRows);
  checkLetterRowCount(rows.size() - layoutBottomRowCount);
  const bool addsBottomRow = layoutBottomRowCount == 0;
  // With a bottom row in the file, the app adds neither shift nor delete.
  const bool addsShift = std::ranges::contains(missing, "shift");
  const bool addsBackspace = std::ranges::contains(missing, "backspace");

  const Palette palette(rows);
  std::string text = formatFutoHeader(layout) + "supportsSplit: false\n";
  if (!addsBottomRow) text += "bottomRowHeightMode: Flexible\n";
  text += "overrideWidths:\n" + palette.formatEntries();
  if (addsBottomRow) {
    text += fmt::format("  FunctionalKey: {}\n", addsShift || addsBackspace ? "0.1" : "0.125");
  }
  text += "rows:\n";
  for (const GridRow& row : rows) {
    const bool isBottom = !addsBottomRow && &row == &rows.back();
    text += (isBottom ? "  - bottom:\n" : "  - letters:\n") + writeCells(row.cells, palette);
    // The bottom row inherits no attributes, and its height is always 1.
    if (isBottom) text.append("    ").append(kLiteralKeysAttribute);
    if (const float height = row.height / rows.back().height; std::abs(height - 1) > 0.002F) {
      text += fmt::format("    rowHeight: {:.4f}\n", height);
    }
  }
  if (addsBottomRow) text += writeAddedBottomRow(addsShift, addsBackspace);
  return {text, addsBottomRow};
}

}  // namespace anyswipe
