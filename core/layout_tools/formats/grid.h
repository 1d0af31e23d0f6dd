// Converts freely positioned keys to the rows of cells that phone keyboard formats require.
#pragma once

#include <string>
#include <vector>

#include "core/layout_tools/formats/parsed_layout.h"

namespace anyswipe {

struct Cell {
  /// Empty for a gap.
  KeyBinding binding;
  bool isLetter = false;
  /// As a fraction of the keyboard's width.
  float width = 0;
  /// The height in rows. The other rows that the cell spans have a gap at its position.
  int rowSpan = 1;

  [[nodiscard]] bool isGap() const { return binding == KeyBinding(); }
};

struct PositionedCell {
  KeyRect rect;
  Cell cell;
};

struct GridRow {
  /// Empty for a vertical gap.
  std::vector<Cell> cells;
  /// As a fraction of the keyboard's height.
  float height = 0;
};

/// Returns the letter keys, then the function keys. Comma and period keys have text and no action.
std::vector<PositionedCell> listCells(const Layout& layout);

/// Returns the concatenated labels of the letter keys.
std::string joinLabels(const Layout& layout);

/// Each row runs from the keyboard's left edge to its last key. Overlapping keys are shifted right.
/// A vertical gap smaller than `minGapHeight`, a fraction of the keyboard's height, is divided
/// between the adjacent rows.
std::vector<GridRow> toGrid(const Layout& layout, float minGapHeight);

}  // namespace anyswipe
