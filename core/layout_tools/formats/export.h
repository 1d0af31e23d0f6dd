#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/layout_tools/formats/import.h"

namespace anyswipe {

struct ExportedLayout {
  std::string text;
  /// The file name extension, including the dot.
  std::string extension;
  /// Sentences for the user about what the format loses, found by importing `text` again.
  std::vector<std::string> notes;
};

/// `format` is "json", "futo", "heliboard" or "svg".
/// Throws an Error for any other format, or if the format's app would reject the layout.
ExportedLayout exportLayout(const Layout& layout, std::string_view format, FormatServices services);

}  // namespace anyswipe
