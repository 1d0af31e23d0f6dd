// Validates corpus rows against the swipe.futo.org format, in any of its dataset configurations.
#pragma once

#include <string>
#include <vector>

#include "core/corpus/row.h"
#include "core/text/unicode.h"

namespace anyswipe {

struct RowValidationResult {
  /// Empty if the row is valid.
  std::string error;
  std::vector<std::string> warnings;
};

/// `row` must come from parseRow. `layout` is null if the layout's file is missing.
RowValidationResult validateRow(const Row& row, const Layout* layout, const Unicode& unicode);

}  // namespace anyswipe
