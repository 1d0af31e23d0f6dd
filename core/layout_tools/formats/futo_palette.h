// The named key widths of an exported FUTO layout.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/layout_tools/formats/grid.h"

namespace anyswipe::futo {

/// A file can name five widths for its rows; FunctionalKey and Grow are reserved for the bottom
/// row. If the layout has more, the fifth is a narrow unit: gaps are sums of named widths, and a
/// key of another width is repeated, which the app merges into one key.
class Palette {
 public:
  struct Repetition {
    std::size_t widthIndex = 0;
    int count = 1;
  };

  explicit Palette(std::span<const GridRow> rows);

  /// Returns the smallest repetition of one width that approximates `width` within `maxWidth`.
  [[nodiscard]] Repetition fitKey(float width, float maxWidth) const;
  /// Returns the indices of widths whose sum approximates `width` within `maxWidth`.
  [[nodiscard]] std::vector<std::size_t> fitGap(float width, float maxWidth) const;

  [[nodiscard]] float getWidth(std::size_t index) const { return widths_[index]; }
  [[nodiscard]] static std::string_view getName(std::size_t index);
  /// Returns the YAML entries of "overrideWidths".
  [[nodiscard]] std::string formatEntries() const;

 private:
  /// Without a unit width, later cells cannot compensate for a cell that is wider than `width`.
  [[nodiscard]] float limitWidth(float width, float maxWidth) const {
    return hasUnit_ ? maxWidth : std::min(width, maxWidth);
  }

  std::vector<float> widths_;
  bool hasUnit_ = false;
};

}  // namespace anyswipe::futo
