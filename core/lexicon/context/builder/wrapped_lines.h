#pragma once

#include <string>
#include <string_view>

namespace anyswipe {

/// Returns `text`, which must be valid UTF-8, with line feeds as its only line terminators. If its
/// paragraphs are wrapped at a fixed width, each becomes one line, and the words that were
/// hyphenated at a line break are joined.
std::string joinWrappedLines(std::string_view text);

}  // namespace anyswipe
