// The writer of each export format. A plain writer lists each row's letters and lets the app
// position them; an exact writer also gives widths and gaps. Both throw an Error if the app would
// reject the file.
#pragma once

#include <string>

#include "core/layout/layout.h"

namespace anyswipe {

struct WrittenLayout {
  std::string text;
  /// Whether the app shows a row with a space bar below the layout's keys.
  bool hasAddedBottomRow = true;
};

WrittenLayout writePlainFuto(const Layout& layout);
WrittenLayout writeExactFuto(const Layout& layout);
WrittenLayout writeHeliBoardText(const Layout& layout);
WrittenLayout writeHeliBoardJson(const Layout& layout);
std::string writeSvg(const Layout& layout);

}  // namespace anyswipe
