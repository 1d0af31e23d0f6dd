#include "core/layout/key_letter.h"

#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// The nukta letters of Devanagari, Bengali, Gurmukhi and Oriya. Layout files have both forms.
constexpr std::u32string_view kNuktaLetters =
    U"\u0958\u0959\u095A\u095B\u095C\u095D\u095E\u095F\u09DC\u09DD\u09DF"
    U"\u0A33\u0A36\u0A59\u0A5A\u0A5B\u0A5E\u0B5C\u0B5D";
constexpr std::u32string_view kNuktaMarks = U"\u093C\u09BC\u0A3C\u0B3C";

}  // namespace

std::u32string foldKeyText(std::string_view text, const Unicode& unicode,
                           std::string_view language) {
  std::u32string folded = foldText(text, unicode, language);
  if (folded.size() < 2) return folded;
  if (std::u32string original = toCodePoints(text); original.size() == 1) return original;
  if (folded.size() == 2 && kNuktaMarks.contains(folded[1])) {
    for (const char32_t letter : kNuktaLetters) {
      if (foldText(toUtf8({&letter, 1}), unicode) == folded) return {letter};
    }
  }
  return folded;
}

std::u32string expandKeyLetter(char32_t letter, const Unicode& unicode) {
  if (letter < 0x80) return {letter};
  const std::u32string components = foldText(toUtf8({&letter, 1}), unicode);
  return components.size() > 1 ? letter + components : std::u32string{letter};
}

}  // namespace anyswipe
