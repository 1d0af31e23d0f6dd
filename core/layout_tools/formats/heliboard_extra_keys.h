#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/layout_tools/formats/floris_keys.h"

namespace anyswipe {

/// If `rows` are HeliBoard's plain QWERTY or QWERTZ, appends the keys that the app adds for
/// `language`, such as ñ for "es". Returns notes.
std::vector<std::string> appendHeliBoardExtraKeys(floris::Rows& rows, std::string_view language);

}  // namespace anyswipe
