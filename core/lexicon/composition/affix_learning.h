// Learns from a lexicon's own words how its language forms new ones.
#pragma once

#include <string_view>

#include "core/lexicon/lexicon.h"

namespace anyswipe {

/// Counts how the rarer half of the words in `lexicon` split into other words and affixes. Rare
/// words are used because they are formed like the words that the lexicon lacks.
///
/// `patterns` is a space-separated list of "compounds", "prefixes" and "suffixes". Any other item
/// throws an Error.
Affixes learnAffixes(const Lexicon& lexicon, std::string_view patterns, const Unicode& unicode);

}  // namespace anyswipe
