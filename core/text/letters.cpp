#include "core/text/letters.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/text/hangul.h"
#include "core/text/indic.h"

namespace anyswipe {
namespace {

/// Letters whose base letters cannot be derived by Unicode decomposition.
constexpr auto kIrregularBases = std::to_array<std::pair<char32_t, std::u32string_view>>({
    {U'ł', U"l"},
    {U'ı', U"i"},
    {U'ø', U"o"},
    {U'đ', U"d"},
    {U'ð', U"d"},
    {U'ħ', U"h"},
    {U'ß', U"ss"},
    {U'œ', U"oe"},
    {U'æ', U"ae"},
    {U'ς', U"σ"},
    {U'ъ', U"ь"},
    {U'ґ', U"г"},
    // Arabic forms, which Persian layouts lack.
    {U'ي', U"ی"},
    {U'ى', U"ی"},
    {U'ئ', U"ی"},
    {U'ك', U"ک"},
    {U'ة', U"ه"},
    {U'ۀ', U"ه"},
    // The shifted letters of the Korean two-set layout.
    {U'ㄲ', U"ㄱ"},
    {U'ㄸ', U"ㄷ"},
    {U'ㅃ', U"ㅂ"},
    {U'ㅆ', U"ㅅ"},
    {U'ㅉ', U"ㅈ"},
    {U'ㅒ', U"ㅐ"},
    {U'ㅖ', U"ㅔ"},
});

/// Inclusive ranges of marks, other than those at the common offsets of the Indic scripts.
constexpr auto kMarkRanges = std::to_array<std::pair<char16_t, char16_t>>({
    {0x02B9, 0x036F},                    // modifier letters and combining diacritics
    {0x0483, 0x0489},                    // Cyrillic
    {0x0591, 0x05C7},                    // Hebrew points
    {0x0610, 0x061A},                    // Arabic honorifics
    {0x0621, 0x0621},                    // hamza
    {0x0640, 0x0640},                    // tatweel
    {0x064B, 0x065F},                    // Arabic vowel marks
    {0x0670, 0x0670},                    // superscript alef
    {0x06D6, 0x06ED},                    // Quranic marks
    {0x0730, 0x074A},                    // Syriac points
    {0x07EB, 0x07F5},                    // N'Ko tone marks
    {0x0A70, 0x0A71},                    // Gurmukhi tippi and addak
    {0x0D81, 0x0D83},                    // Sinhala anusvara and visarga
    {0x0DCA, 0x0DCA},                    // Sinhala virama
    {0x0E47, 0x0E4E},                    // Thai tone marks
    {0x0EC8, 0x0ECE},                    // Lao tone marks
    {0x1036, 0x103A},                    // Myanmar anusvara to asat
    {0x17C6, 0x17D3},                    // Khmer signs
    {0x1AB0, 0x1AFF},                    // further combining diacritics
    {0x1DC0, 0x1DFF}, {0xFE00, 0xFE0F},  // variation selectors
});

}  // namespace

bool isUtf8(std::string_view text) { return utf8::is_valid(text); }

std::u32string toCodePoints(std::string_view text) {
  if (!utf8::is_valid(text)) throw Error("the text is not UTF-8");
  return utf8::utf8to32(text);
}

std::string toUtf8(std::u32string_view letters) { return utf8::utf32to8(letters); }

char32_t foldLetter(char32_t letter, const Unicode& unicode, std::string_view language) {
  if (letter == U'I' && (language == "tr" || language == "az")) return U'ı';
  return letter == U'’' || letter == U'ʼ' ? U'\'' : unicode.lower(letter);
}

std::u32string foldText(std::string_view text, const Unicode& unicode, std::string_view language) {
  if (!utf8::is_valid(text)) throw Error("the text is not UTF-8");
  std::u32string letters = utf8::utf8to32(unicode.compose(text));
  for (char32_t& letter : letters) letter = foldLetter(letter, unicode, language);
  return letters;
}

std::u32string getBaseLetters(char32_t folded, const Unicode& unicode) {
  if (folded < 0x80) return {folded};
  for (const auto& [letter, base] : kIrregularBases) {
    if (letter == folded) return std::u32string(base);
  }
  if (std::u32string jamo = hangul::toKeystrokes({&folded, 1}); jamo.size() > 1) return jamo;
  return toCodePoints(unicode.decompose(toUtf8({&folded, 1}))).substr(0, 1);
}

bool isSkippableMark(char32_t character) {
  // The Indic ranges are candrabindu to visarga, nukta and avagraha, virama, and Vedic accents.
  return indic::hasOffset(character, 0x00, 0x03) ||
         indic::hasOffset(character, indic::kNuktaOffset, 0x3D) ||
         indic::hasOffset(character, indic::kViramaOffset, indic::kViramaOffset) ||
         indic::hasOffset(character, 0x51, 0x54) ||
         std::ranges::any_of(kMarkRanges, [&](const auto& range) {
           return character >= range.first && character <= range.second;
         });
}

bool isSkippable(char32_t folded, const Unicode& unicode) {
  if (folded < 0x80) return folded < U'a' || folded > U'z';
  return isSkippableMark(folded) || !unicode.isLetter(folded);
}

}  // namespace anyswipe
