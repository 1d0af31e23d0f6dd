// Some letters, such as Bengali U+09DF, are one code point on a key and two in a normalized word.
#pragma once

#include <string>
#include <string_view>

#include "core/text/unicode.h"

namespace anyswipe {

/// Like foldText, except that a letter that NFC splits stays one code point.
std::u32string foldKeyText(std::string_view text, const Unicode& unicode,
                           std::string_view language = {});

/// Returns `letter`, followed by its components if NFC splits it. Words contain only the
/// components.
std::u32string expandKeyLetter(char32_t letter, const Unicode& unicode);

}  // namespace anyswipe
