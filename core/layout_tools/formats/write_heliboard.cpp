#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/layout_tools/formats/grid.h"
#include "core/layout_tools/formats/key_spec.h"
#include "core/layout_tools/formats/script.h"
#include "core/layout_tools/formats/writers.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

using CellRow = std::vector<Cell>;

/// The app puts shift and delete, each this wide, at the ends of the last row.
constexpr float kEdgeKeyWidth = 0.15F;
/// The app scales shift and delete only with a row so long that they become at most this wide.
constexpr float kMaxScaledEdgeKeyWidth = 0.125F;
constexpr float kMinEdgeKeyWidth = 0.06F;
constexpr float kWidthTolerance = 1e-3F;

// The app rejects a custom layout past these limits.
constexpr std::size_t kMaxHeliBoardRowCount = 8;
constexpr std::size_t kMaxRowEntryCount = 20;
constexpr std::size_t kMaxLabelLength = 20;
constexpr std::size_t kMaxPopupCount = 20;

/// In UTF-16 code units, as the app counts.
std::size_t computeLabelLength(std::u32string_view text) {
  return text.size() + std::ranges::count_if(text, [](char32_t letter) { return letter > 0xFFFF; });
}

std::string formatHeliBoardLabel(const KeyBinding& binding) {
  // Only the label is limited, so a long text gets a truncated one.
  if (const std::u32string text = toCodePoints(binding.text);
      computeLabelLength(text) > kMaxLabelLength) {
    return writeKeySpec(toUtf8(text.substr(0, kMaxLabelLength / 2 - 1))) + "…|" +
           writeKeySpec(binding.text);
  }
  // The app reads a word such as "space" as the name of a function key.
  const bool isWordLike = binding.text.size() > 1 && binding.text[0] >= 'a' &&
                          binding.text[0] <= 'z' && binding.text[1] >= 'a' &&
                          binding.text[1] <= 'z';
  if (!binding.text.empty()) return (isWordLike ? "\\" : "") + writeKeySpec(binding.text);
  if (binding.action == "backspace") return "delete";
  if (binding.action == "enter") return "action";
  if (binding.action == "symbols") return "symbol_alpha";
  return binding.action == "shift" || binding.action == "space" ? binding.action : "";
}

std::span<const std::string> getPopups(const KeyBinding& binding) {
  return std::span(binding.extras).first(std::min(binding.extras.size(), kMaxPopupCount));
}

/// A width of 0 is omitted, so the app uses its default.
std::string writeCell(const Cell& cell) {
  const std::string label = formatHeliBoardLabel(cell.binding);
  std::string text =
      label.empty() ? R"("type": "placeholder")" : "\"label\": " + quoteJsonString(label);
  if (cell.width > 0) text += fmt::format(R"(, "width": {:.4f})", std::max(cell.width, 1e-4F));
  std::string popup;
  for (const std::string& extra : getPopups(cell.binding)) {
    popup += fmt::format(R"({}{{"label": {}}})", popup.empty() ? "" : ", ",
                         quoteJsonString(writeKeySpec(extra)));
  }
  if (!popup.empty()) text += R"(, "popup": {"relevant": [)" + popup + "]}";
  return "    {" + text + '}';
}

void checkHeliBoardLimits(std::span<const CellRow> rows) {
  if (rows.size() > kMaxHeliBoardRowCount) {
    throw Error(fmt::format("it has {} rows, and the app takes at most {} rows", rows.size(),
                            kMaxHeliBoardRowCount));
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() > kMaxRowEntryCount) {
      throw Error(fmt::format("row {} has {} keys and gaps, and the app takes at most {} in a row",
                              i + 1, rows[i].size(), kMaxRowEntryCount));
    }
  }
}

/// Whether `cell` is a gap, or a key that the app also provides in its own rows.
bool isReplaceable(const Cell& cell) {
  return !cell.isLetter &&
         (cell.binding.text.empty() || cell.binding.text == "," || cell.binding.text == ".");
}

float sumReplaceableWidth(const auto& cells) {
  float width = 0;
  for (const Cell& cell : cells) {
    if (!isReplaceable(cell)) break;
    width += cell.width;
  }
  return width;
}

/// Removes replaceable cells from the start of `row` to free `edgeKeyWidth` for the app's key.
void reserveEdgeKeyWidth(CellRow& row, float edgeKeyWidth) {
  float widthToFree = edgeKeyWidth;
  while (widthToFree > kWidthTolerance && !row.empty() && isReplaceable(row.front())) {
    widthToFree -= row.front().width;
    row.erase(row.begin());
  }
  if (widthToFree < -kWidthTolerance)
    row.insert(row.begin(), {.binding = {}, .width = -widthToFree});
}

/// Frees space for the app's delete key, and for its shift key if `hasShift`.
void fitLastRow(CellRow& row, bool hasShift) {
  float edgeKeyWidth = sumReplaceableWidth(std::views::reverse(row));
  if (hasShift) edgeKeyWidth = std::min(edgeKeyWidth, sumReplaceableWidth(row));
  if (row.back().binding.action == "backspace")
    edgeKeyWidth = std::min(edgeKeyWidth, row.back().width);
  const bool isScaled =
      edgeKeyWidth < kEdgeKeyWidth - kWidthTolerance && edgeKeyWidth >= kMinEdgeKeyWidth;
  edgeKeyWidth = isScaled ? std::min(edgeKeyWidth, kMaxScaledEdgeKeyWidth) : kEdgeKeyWidth;

  if (hasShift) reserveEdgeKeyWidth(row, edgeKeyWidth);
  std::ranges::reverse(row);
  reserveEdgeKeyWidth(row, edgeKeyWidth);
  std::ranges::reverse(row);
  for (Cell& cell : row) cell.width *= kEdgeKeyWidth / edgeKeyWidth;
}

/// The app centers a short row, so equal gaps at its ends need no entries.
void removeSymmetricMargins(CellRow& row) {
  if (row.size() > 2 && row.front().isGap() && row.back().isGap() &&
      std::abs(row.front().width - row.back().width) < kWidthTolerance) {
    row = CellRow(row.begin() + 1, row.end() - 1);
  }
}

CellRow getTextCells(CellRow row) {
  std::erase_if(row, [](const Cell& cell) { return cell.binding.text.empty(); });
  return row;
}

std::vector<CellRow> toHeliBoardRows(const Layout& layout) {
  std::vector<CellRow> rows;
  for (GridRow& row : toGrid(layout, layout.pitch().y / 2)) rows.push_back(std::move(row.cells));
  return rows;
}

}  // namespace

WrittenLayout writeHeliBoardText(const Layout& layout) {
  std::vector<CellRow> rows;
  for (const CellRow& row : toHeliBoardRows(layout)) rows.push_back(getTextCells(row));
  std::erase_if(rows, [](const CellRow& row) { return row.empty(); });
  checkHeliBoardLimits(rows);

  std::string text;
  for (const CellRow& row : rows) {
    if (!text.empty()) text += '\n';
    for (const Cell& cell : row) {
      text += formatHeliBoardLabel(cell.binding);
      for (const std::string& extra : getPopups(cell.binding)) text += ' ' + writeKeySpec(extra);
      text += '\n';
    }
  }
  return {text, rows.back().size() != 2};
}

WrittenLayout writeHeliBoardJson(const Layout& layout) {
  std::vector<CellRow> rows = toHeliBoardRows(layout);
  // The app puts a last row of two keys on either side of its space bar.
  CellRow spaceRowCells = getTextCells(rows.back());
  const auto isSpace = [](const Cell& cell) { return cell.binding.action == "space"; };
  if (rows.size() > 1 && spaceRowCells.size() == 2 && std::ranges::any_of(rows.back(), isSpace)) {
    rows.pop_back();
    for (Cell& cell : spaceRowCells) cell.width = 0;
  } else {
    spaceRowCells.clear();
  }

  for (CellRow& row : rows) {
    float remainingWidth = 1;
    for (const Cell& cell : row) remainingWidth -= cell.width;
    if (remainingWidth > kWidthTolerance) row.push_back({.binding = {}, .width = remainingWidth});
  }
  fitLastRow(rows.back(), isCasedScript(joinLabels(layout)));
  for (CellRow& row : rows) {
    if (row.size() > kMaxRowEntryCount) removeSymmetricMargins(row);
  }
  // A narrow gap prevents the app from moving a row of two keys beside the space bar, and from
  // narrowing the last row's keys to the width of those above.
  CellRow& last = rows.back();
  const bool mayBeNarrowed = rows.size() > 1 && last.size() < kMaxRowEntryCount &&
                             std::ranges::none_of(last, &Cell::isGap);
  const Cell narrowGap{.binding = {}, .width = 1e-4F};
  if (last.empty() || mayBeNarrowed) last.push_back(narrowGap);
  if (last.size() == 2) last.push_back(narrowGap);
  if (!spaceRowCells.empty()) rows.push_back(spaceRowCells);
  checkHeliBoardLimits(rows);

  std::string text;
  for (const CellRow& row : rows) {
    std::string keys;
    for (const Cell& cell : row) keys += (keys.empty() ? "" : ",\n") + writeCell(cell);
    text += (text.empty() ? "[\n  [\n" : ",\n  [\n") + keys + "\n  ]";
  }
  return {text + "\n]\n", spaceRowCells.empty()};
}

}  // namespace anyswipe
