// Compares a layout with the result of exporting and importing it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/layout/layout.h"

namespace anyswipe {

struct LayoutDifference {
  /// The largest displacement of a letter key's edge, in pitches, and that key's label.
  float maxLetterDisplacement = 0;
  std::string displacedLetter;
  /// The largest displacement of any key's edge, as a fraction of the keyboard's size.
  float maxNormalizedDisplacement = 0;

  // Keys are named by their text, or else by their action.
  std::vector<std::string> displacedFunctionKeys;
  std::vector<std::string> missingKeys;
  std::vector<std::string> addedKeys;
  std::string unswipeableLabels;
  /// Secondary letters of a key that are not on that key in the import.
  std::vector<std::string> missingExtras;
  /// An import is cropped to the rows of letters, so it cannot verify keys outside them.
  bool hasUnverifiedKeys = false;

  [[nodiscard]] bool isNoWorseThan(const LayoutDifference& other) const;
  /// Returns a note for each kind of difference. `app` is the name of the app that reads the
  /// export.
  [[nodiscard]] std::vector<std::string> formatNotes(std::string_view app) const;
};

LayoutDifference compareLayouts(const Layout& expected, const Layout& actual);

}  // namespace anyswipe
