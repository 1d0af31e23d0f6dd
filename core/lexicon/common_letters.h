#pragma once

#include <string>

#include "core/lexicon/lexicon.h"

namespace anyswipe {

/// Returns the folded letters that occur at least once per `maxWordsPerOccurrence` common words,
/// most frequent first. Rare words are ignored, because they include letters of other scripts.
std::u32string findCommonLetters(const Lexicon& lexicon, int maxWordsPerOccurrence);

}  // namespace anyswipe
