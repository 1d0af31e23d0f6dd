// Parses the keys of FlorisBoard's JSON format, which HeliBoard also uses.
#pragma once

#include <vector>

#include "core/layout_tools/formats/parsed_layout.h"
#include "core/text/document.h"

namespace anyswipe::floris {

struct Key {
  KeyBinding binding;
  /// HeliBoard only: a fraction of the screen's width, 0 for the default, or -1 to fill the row.
  float width = 0;
  /// Whether a selector gives another key with shift.
  bool hasShiftedState = false;
};

using Rows = std::vector<std::vector<Key>>;

/// Resolves each selector to its unshifted key. `readLabel` converts the label of a key that has no
/// code.
Rows readRows(const Node& rows, KeyBinding (*readLabel)(std::string_view));

bool hasShiftedStates(const Rows& rows);
/// Returns the concatenated text of every key.
std::string joinKeyTexts(const Rows& rows);

}  // namespace anyswipe::floris
