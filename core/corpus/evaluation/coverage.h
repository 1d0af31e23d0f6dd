#pragma once

#include <set>
#include <string>
#include <unordered_set>

#include "core/corpus/evaluation/matching.h"
#include "core/lexicon/lexicon.h"

namespace anyswipe {

/// Returns the match key of every suggestible word. A target with any other key is out of
/// vocabulary.
std::unordered_set<std::u32string> collectMatchKeys(const Lexicon& lexicon, MatchOptions options,
                                                    const Unicode& unicode);

/// Builds the reference protocol's lexicon: each out-of-vocabulary target is added as a rare word.
/// The result has the affixes of `lexicon`, and a target that they compose has its composed
/// frequency.
Lexicon extendWithTargets(const Lexicon& lexicon, const std::set<std::string>& targets,
                          MatchOptions options, const Unicode& unicode);

/// Counts all words except slurs, which are never suggested.
std::size_t countSuggestibleWords(const Lexicon& lexicon);

}  // namespace anyswipe
