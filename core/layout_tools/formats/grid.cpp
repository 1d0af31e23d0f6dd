#include "core/layout_tools/formats/grid.h"

#include <algorithm>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// As a fraction of the keyboard's width.
constexpr float kMinGapWidth = 0.002F;
/// The maximum distance between a key's edge and its row's, as a fraction of the keyboard's height.
constexpr float kRowEdgeTolerance = 0.008F;

struct RowBounds {
  float top = 0;
  float bottom = 0;

  [[nodiscard]] float computeHeight() const { return bottom - top; }
};

RowBounds computeBounds(const PositionedCell& key) {
  return {key.rect.center.y - key.rect.halfSize.y, key.rect.center.y + key.rect.halfSize.y};
}

/// Returns the rows on whose edges every key starts and ends, or none if the keys are not aligned.
std::vector<RowBounds> measureRows(std::vector<PositionedCell> keys) {
  std::ranges::stable_sort(keys, {}, [](const PositionedCell& key) { return key.rect.halfSize.y; });
  std::vector<RowBounds> rows;
  for (const PositionedCell& key : keys) {
    const RowBounds bounds = computeBounds(key);
    const auto overlaps = [&](const RowBounds& row) {
      return std::min(row.bottom, bounds.bottom) - std::max(row.top, bounds.top) >
             std::min(kRowEdgeTolerance, row.computeHeight() / 2);
    };
    const auto isAligned = [&](float RowBounds::* edge) {
      return std::ranges::any_of(rows, [&](const RowBounds& row) {
        return std::abs(row.*edge - bounds.*edge) <= kRowEdgeTolerance;
      });
    };
    if (std::ranges::none_of(rows, overlaps)) {
      rows.push_back(bounds);
    } else if (!isAligned(&RowBounds::top) || !isAligned(&RowBounds::bottom)) {
      return {};
    }
  }
  std::ranges::sort(rows, {}, &RowBounds::top);
  return rows;
}

void appendEqualRows(std::vector<RowBounds>& rows, RowBounds range, float approximateHeight,
                     int maxRowCount) {
  const int rowCount =
      std::clamp<int>(std::lround(range.computeHeight() / approximateHeight), 1, maxRowCount);
  const float height = range.computeHeight() / static_cast<float>(rowCount);
  for (int i = 0; i < rowCount; ++i) {
    const float top = range.top + static_cast<float>(i) * height;
    rows.push_back({top, top + height});
  }
}

/// Returns contiguous rows that cover `keys`.
std::vector<RowBounds> computeRows(const std::vector<PositionedCell>& keys, float pitch,
                                   float minGapHeight) {
  const auto keyCount = static_cast<int>(keys.size());
  std::vector<RowBounds> rows;
  for (RowBounds row : measureRows(keys)) {
    const float gap = rows.empty() ? 0 : row.top - rows.back().bottom;
    if (gap >= minGapHeight) {
      appendEqualRows(rows, {rows.back().bottom, row.top}, row.computeHeight(), keyCount);
    } else if (!rows.empty()) {
      rows.back().bottom = row.top -= gap / 2;
    }
    rows.push_back(row);
  }
  if (rows.empty()) appendEqualRows(rows, {0, 1}, pitch, keyCount);
  return rows;
}

}  // namespace

std::vector<PositionedCell> listCells(const Layout& layout) {
  std::vector<PositionedCell> keys;
  for (const Key& key : layout.keys()) {
    KeyBinding binding{.text = toUtf8(key.letters.substr(0, 1))};
    for (const char32_t letter : key.letters.substr(1))
      binding.extras.push_back(toUtf8({&letter, 1}));
    keys.push_back({key.rect, {binding, true}});
  }
  for (const FunctionKey& key : layout.info().functionKeys) {
    KeyBinding binding{.action = key.action};
    if (key.action == "comma") binding = {.text = ","};
    if (key.action == "period") binding = {.text = "."};
    if (key.action == "text" && !key.text.empty()) binding = {.text = key.text};
    if (binding.text == " ") binding = {.action = "space"};
    keys.push_back({key.rect, {binding}});
  }
  return keys;
}

std::string joinLabels(const Layout& layout) {
  std::u32string labels;
  for (const Key& key : layout.keys()) labels += key.letters.front();
  return toUtf8(labels);
}

std::vector<GridRow> toGrid(const Layout& layout, float minGapHeight) {
  std::vector<PositionedCell> keys = listCells(layout);
  std::ranges::stable_sort(keys, {}, [](const PositionedCell& key) { return key.rect.center.x; });
  const std::vector<RowBounds> bounds = computeRows(keys, layout.pitch().y, minGapHeight);

  std::vector<GridRow> rows(bounds.size());
  std::vector<float> rowEnds(bounds.size());
  for (auto& [rect, cell] : keys) {
    const auto computeRowSpan = [&](const RowBounds& row) {
      const auto maxRowSpan = static_cast<int>(bounds.data() + bounds.size() - &row);
      return std::clamp<int>(std::lround(2 * rect.halfSize.y / row.computeHeight()), 1, maxRowSpan);
    };
    const auto computeError = [&](const RowBounds& row) {
      const float height = row.computeHeight() * static_cast<float>(computeRowSpan(row));
      return std::abs(row.top + height / 2 - rect.center.y) +
             std::abs(height / 2 - rect.halfSize.y);
    };
    const std::size_t row = std::ranges::min_element(bounds, {}, computeError) - bounds.begin();
    cell.width = 2 * rect.halfSize.x;
    cell.rowSpan = computeRowSpan(bounds[row]);
    if (const float gap = rect.center.x - rect.halfSize.x - rowEnds[row]; gap > kMinGapWidth) {
      rows[row].cells.push_back({.binding = {}, .width = gap});
      rowEnds[row] += gap;
    }
    rows[row].cells.push_back(cell);
    rowEnds[row] += cell.width;
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].height = bounds[row].computeHeight();
    for (Cell& cell : rows[row].cells) cell.width /= std::max(rowEnds[row], 1.0F);
  }
  return rows;
}

}  // namespace anyswipe
