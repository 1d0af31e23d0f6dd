#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

namespace anyswipe {

/// Returns a user-facing explanation of why parsing failed after `position` bytes of `text`.
std::string describeJsonParseError(std::string_view text, std::size_t position,
                                   const Json::exception& error);

}  // namespace anyswipe
