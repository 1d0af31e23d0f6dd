#pragma once

#include <string_view>

namespace anyswipe {

/// Throws an Error that names the format of `bytes`, if it is a known one that has no reader.
void rejectUnsupportedFormat(std::string_view bytes);

}  // namespace anyswipe
