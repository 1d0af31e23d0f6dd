#pragma once

#include <string_view>

#include "core/lexicon/context/builder/progress.h"
#include "core/lexicon/lexicon.h"
#include "core/text/unicode.h"

namespace anyswipe {

inline constexpr std::size_t kMaxRunningTextBytes = 64'000'000;

/// Builds a lexicon of the words of running text, with an embedded context model. `language` is a
/// code such as "tr", or empty. Throws an Error if `text` is not UTF-8, has no words, or is longer
/// than `kMaxRunningTextBytes`.
Lexicon buildLexiconFromText(std::string_view text, const Unicode& unicode,
                             std::string_view language = {},
                             const BuildProgressCallback& onProgress = {});

}  // namespace anyswipe
