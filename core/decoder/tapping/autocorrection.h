// Decides whether a tapped word that no lexicon has is a typing error.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/decoder/vocabulary/vocabulary_set.h"

namespace anyswipe {

/// Returns the word among `corrections` that should replace `typed`, or an empty string. `typed` is
/// in NFC, and `folded` is its folded form.
///
/// A lexicon lacks many correct words, and changing one is worse than leaving an error. So the
/// evidence for a correction must be stronger the more `typed` resembles the lexicon's words.
std::string chooseCorrection(std::u32string_view typed, std::u32string_view folded,
                             std::vector<Candidate> corrections,
                             std::span<const WordSource> sources, const Layout& layout,
                             const Unicode& unicode);

}  // namespace anyswipe
