// Phone keyboards add a language's remaining letters to a layout file as long presses.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/layout_tools/formats/parsed_layout.h"

namespace anyswipe {

/// Returns the lowercase language subtag: "de" for "DE_ch".
std::string getLanguageCode(std::string_view tag);

/// Adds each letter of `language` that `keys` lack to the key of its base letter, and appends
/// notes. `sources[i]` is the source of `keys[i]`. If `language` is empty, it is inferred for
/// non-Latin layouts.
void addLanguageLetters(std::span<Key> keys, std::span<const ParsedKey* const> sources,
                        std::string_view language, const Unicode& unicode,
                        std::vector<std::string>& notes);

}  // namespace anyswipe
