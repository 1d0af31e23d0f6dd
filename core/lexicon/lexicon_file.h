// Reads and writes lexicon files. The format (Anyswipe binary, AOSP .combined, Gboard export or
// plain word list) is detected from the content. The caller decompresses gzip first.
// docs/reference/lexicons.md describes the formats.
#pragma once

#include <string>
#include <string_view>

#include "core/lexicon/lexicon.h"
#include "core/text/unicode.h"

namespace anyswipe {

Lexicon readLexicon(std::string_view bytes, const Unicode& unicode);

/// Serializes `lexicon` in the Anyswipe binary format.
std::string writeLexicon(const Lexicon& lexicon);

}  // namespace anyswipe
