// Decides the capitalization with which a word is stored in the user dictionary.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/lexicon/lexicon.h"
#include "core/lexicon/personal/user_dictionary.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// Looks up `word` case-insensitively, preferring an exact match.
std::optional<WordId> findWordInAnyCase(std::string_view word, const Lexicon& lexicon,
                                        const Unicode& unicode);

/// Returns the spelling under which to learn `word`, typed after `context`. A word stays
/// capitalized if `lexicon` lacks it or has it as a rare lowercase word, since it is then probably
/// a name.
std::string chooseLearnedSpelling(std::string_view word, std::string_view context,
                                  const Lexicon& lexicon, const UserDictionary& dictionary,
                                  const Unicode& unicode);

/// Whether the learned `spelling` is suggested from the user dictionary instead of from `lexicon`.
bool isUserWord(std::string_view spelling, const Lexicon& lexicon, const Unicode& unicode);

/// Returns the capitalized form of the lowercase `word`, if isUserWord() is true for that form and
/// it has been used only at the start of a sentence, so that it may or may not be a name.
std::optional<std::string> findUnconfirmedName(std::string_view word, const Lexicon& lexicon,
                                               const UserDictionary& dictionary,
                                               const Unicode& unicode);

}  // namespace anyswipe
