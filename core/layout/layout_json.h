// The JSON layout format: that of swipe.futo.org, extended with optional fields
// (docs/reference/layouts.md).
#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/layout/layout.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// Letters are normalized to NFC and case-folded, and unknown fields are ignored.
/// Throws an Error that names the invalid key and field.
Layout readLayoutJson(std::string_view text, const Unicode& unicode);
Layout layoutFromJson(const Json& json, const Unicode& unicode);

/// Writes one key per line, in the layout's order. readLayoutJson restores the layout exactly.
std::string writeLayoutJson(const Layout& layout);

}  // namespace anyswipe
