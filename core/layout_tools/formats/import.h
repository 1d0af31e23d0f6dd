#pragma once

#include <string_view>

#include "core/layout_tools/formats/parsed_layout.h"
#include "core/text/document.h"

namespace anyswipe {

/// The platform-specific services that layout import and export need.
struct FormatServices {
  const Unicode& unicode;
  const MarkupParser& markupParser;
};

struct ImportOptions {
  /// "json", "futo", "heliboard", "florisboard", "unexpected", "kle" or "rows". If it is empty, the
  /// format is detected from the content. "rows" is never detected.
  std::string_view format = {};
  /// Selects the letters that a phone app's layout takes from the language.
  std::string_view language = {};
};

/// `fileText` is the content of a layout file. Throws an Error that gives the line number and how
/// to fix it, or the reason why the layout cannot be swiped.
ImportedLayout importLayout(std::string_view fileText, FormatServices services,
                            ImportOptions options = {});

}  // namespace anyswipe
