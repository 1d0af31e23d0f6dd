// Korean is stored as syllables and typed as jamo. All jamo here are the compatibility forms
// (U+3131 to U+3163), with which keys are labeled.
#pragma once

#include <string>
#include <string_view>

namespace anyswipe::hangul {

struct Syllable {
  char32_t initial = 0;
  char32_t vowel = 0;
  /// 0 if the syllable has no final consonant.
  char32_t final = 0;
};

inline bool isSyllable(char32_t character) { return character >= U'가' && character <= U'힣'; }
inline bool isVowel(char32_t jamo) { return jamo >= U'ㅏ' && jamo <= U'ㅣ'; }

/// `syllable` must satisfy isSyllable.
Syllable splitSyllable(char32_t syllable);
/// Returns 0 if a jamo cannot occur in its position.
char32_t joinSyllable(Syllable syllable);

/// Returns the two jamo of a compound vowel or a final cluster: ㅗㅏ for ㅘ, ㄹㄱ for ㄺ. Returns
/// an empty view for any other character.
std::u32string_view splitCompound(char32_t jamo);
/// Returns 0 if `first` and `second` form no compound.
char32_t joinCompound(char32_t first, char32_t second);

/// Returns the conjoining forms of `jamo` (U+1100 to U+11C2), which three-set layouts have as keys.
std::u32string getConjoiningForms(char32_t jamo);
/// The inverse of getConjoiningForms. Returns any other character unchanged.
char32_t toCompatibilityForm(char32_t character);

/// Replaces each syllable of `text` by its two or three jamo.
std::u32string splitSyllables(std::u32string_view text);
/// Like splitSyllables, and also splits compounds. The result is what a two-set layout types.
std::u32string toKeystrokes(std::u32string_view text);

}  // namespace anyswipe::hangul
