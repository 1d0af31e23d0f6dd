#pragma once

#include <string_view>

namespace anyswipe {

/// Whether most letters in `labels` are Latin, Greek, Cyrillic or Armenian, the scripts in which
/// phone keyboards shift to upper case.
bool isCasedScript(std::string_view labels);

/// Whether most letters in `labels` are Hebrew or Arabic.
bool isRightToLeftScript(std::string_view labels);

}  // namespace anyswipe
