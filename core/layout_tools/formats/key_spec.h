// The key spec notation of the AOSP keyboard, which FUTO Keyboard and HeliBoard both use.
#pragma once

#include <string>
#include <string_view>

#include "core/layout_tools/formats/parsed_layout.h"

namespace anyswipe {

/// Reads "a", "label|output", "!icon/name|!code/key_name" or "label|0x41", with backslash escapes.
KeyBinding readKeySpec(std::string_view spec);
/// Returns the spec of a key that inserts `text`.
std::string writeKeySpec(std::string_view text);

/// Returns the binding of a key with the code point `code`. It is empty if `code` is invalid or a
/// control character other than line feed.
KeyBinding makeCodePointBinding(long code);

}  // namespace anyswipe
