#pragma once

#include <string>
#include <string_view>

#include "core/text/unicode.h"

namespace anyswipe {

bool isUtf8(std::string_view text);
/// Throws an Error if `text` is not UTF-8.
std::u32string toCodePoints(std::string_view text);
std::string toUtf8(std::u32string_view letters);

/// Returns the form in which key labels and words are compared: lowercase, with every apostrophe as
/// U+0027. `language` is a code such as "tr", in which the lowercase of I is ı.
char32_t foldLetter(char32_t letter, const Unicode& unicode, std::string_view language = {});
/// Normalizes `text` to NFC, then applies foldLetter to each letter.
std::u32string foldText(std::string_view text, const Unicode& unicode,
                        std::string_view language = {});

/// Only Turkish and related languages have İ, so on a layout with an İ key, the I key means ı.
inline bool isDottedCapitalI(std::string_view text) { return text == "İ" || text == "I\u0307"; }

/// Returns the letters whose keys stand in for `folded` on a layout that has no key for it: e for
/// é, l for ł, ss for ß, ㅎㅏㄴ for 한. A letter that is its own base is returned unchanged.
std::u32string getBaseLetters(char32_t folded, const Unicode& unicode);

/// Whether `character` modifies a letter and is not a vowel sign: a virama, a nukta, an anusvara, a
/// tone mark, or a vowel point of Hebrew or Arabic.
bool isSkippableMark(char32_t character);

/// Whether a word can be swiped without visiting `folded`. This is true of skippable marks and of
/// every character that is not a letter, such as a digit, a period or a space.
bool isSkippable(char32_t folded, const Unicode& unicode);

/// Whether `folded` is a skippable character that is common inside words and that an ideal path
/// omits even if it has a key: an apostrophe, a hyphen, the zero-width non-joiner, or the Arabic
/// script's hamza or a vowel mark.
inline bool isOptionalLetter(char32_t folded) {
  const bool isArabicMark = folded == U'\u0621' || (folded >= U'\u064B' && folded <= U'\u0655');
  return folded == U'\'' || folded == U'-' || folded == U'\u200C' || isArabicMark;
}

}  // namespace anyswipe
