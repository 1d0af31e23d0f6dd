#pragma once

#include <string>
#include <string_view>

namespace anyswipe::cli {

/// Returns `text` as valid UTF-8 of at most `maxLength` code points. The middle of a longer text is
/// replaced by an ellipsis, because IDs and paths often differ only at one end.
std::string abbreviate(std::string_view text, std::size_t maxLength = 100);

}  // namespace anyswipe::cli
