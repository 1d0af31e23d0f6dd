// Assigns keys to the letters that an app offers by a long press, a corner flick or shift.
#pragma once

#include <span>

#include "core/layout_tools/formats/parsed_layout.h"

namespace anyswipe {

/// Adds each extra letter without a key of its own to the key that offers it, and appends notes to
/// `parsed.notes`. `sources[i]` is the source of `keys[i]`. The extras of `nonLetters` go to the
/// nearest letter key.
void addExtraLetters(std::span<Key> keys, std::span<const ParsedKey* const> sources,
                     std::span<const ParsedKey* const> nonLetters, ParsedLayout& parsed,
                     const Unicode& unicode);

}  // namespace anyswipe
