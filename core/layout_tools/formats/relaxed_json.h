#pragma once

#include <string_view>

#include "core/text/document.h"

namespace anyswipe {

/// Parses JSON with the extensions that keyboard apps and editors accept: comments, unquoted field
/// names, single quotes and trailing commas. Returns a list of the top-level values, because the
/// raw data of keyboard-layout-editor.com has several.
Node parseRelaxedJson(std::string_view text);

}  // namespace anyswipe
