#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/layout/layout.h"
#include "core/lexicon/lexicon.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// Returns one group for each letter of the lexicon's most frequent words that needs a key, sorted
/// by code point. A group is the letter, followed by the letters on whose keys it can also be
/// swiped.
std::vector<std::u32string> listRequiredLetters(const Lexicon& lexicon, const Unicode& unicode);

/// Returns the required letters that cannot be swiped on `layout`. If there are none, the layout
/// can spell the lexicon's language.
std::string findMissingLetters(const Layout& layout, const Lexicon& lexicon,
                               const Unicode& unicode);

/// Maps each base letter to the language's letters that are swiped on its key, most frequent first.
std::map<std::string, std::string> findAccentVariants(const Lexicon& lexicon,
                                                      const Unicode& unicode);

}  // namespace anyswipe
