// The text that a participant transcribes, and the word of it that each swipe was meant for.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text/unicode.h"

namespace anyswipe {

/// Returns the form in which texts are compared: NFC and lowercase, with each whitespace character
/// as U+0020.
std::u32string foldEnteredText(std::string_view text, const Unicode& unicode,
                               std::string_view language);

/// Returns `sentence` in lowercase, without the punctuation around its tokens, as in the standard
/// phrase sets. A token that has no letter is unchanged, so that word indices stay valid.
std::string makePresentedText(std::string_view sentence, const Unicode& unicode,
                              std::string_view language);

/// Returns the index of the word of `presented` that a swipe was meant for, given that it changed
/// the text from `before` to `after`. Returns nullopt for a swipe past the last word. All three
/// texts must be folded.
std::optional<std::size_t> findIntendedWord(std::u32string_view presented,
                                            std::u32string_view before, std::u32string_view after);

}  // namespace anyswipe
