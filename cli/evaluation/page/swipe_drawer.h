#pragma once

#include <map>
#include <string>

#include "cli/evaluation/page/html.h"
#include "cli/evaluation/page/page_data.h"

namespace anyswipe::cli {

/// Draws misses as SVG. Each keyboard is defined once, and the drawings refer to it.
class SwipeDrawer {
 public:
  /// Draws the swipe and the paths of its intended and decoded words. A word has no path if the
  /// layout lacks one of its letters.
  Html drawMiss(const DrawnMiss& miss);
  /// The content of a <defs> element, for the drawings so far.
  [[nodiscard]] const Html& keyboardDefinitions() const { return keyboardDefinitions_; }

 private:
  /// Returns the ID of the layout's element, and defines the element on the first call.
  const std::string& defineKeyboard(const Layout& layout);

  std::map<const Layout*, std::string> keyboardIds_;
  Html keyboardDefinitions_;
};

}  // namespace anyswipe::cli
