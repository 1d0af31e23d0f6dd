// The nine scripts from Devanagari to Malayalam occupy consecutive blocks of 128 code points, in
// which corresponding letters have the same offset.
#pragma once

namespace anyswipe::indic {

inline constexpr char32_t kNuktaOffset = 0x3C;
inline constexpr char32_t kViramaOffset = 0x4D;
/// From a vowel letter to its sign.
inline constexpr char32_t kVowelSignDistance = 0x38;

/// Whether `character` is in one of the blocks, at an offset from `first` to `last` inclusive.
inline bool hasOffset(char32_t character, char32_t first, char32_t last) {
  return character >= 0x900 && character < 0xD80 && character % 0x80 >= first &&
         character % 0x80 <= last;
}

inline bool isConsonant(char32_t character) {
  return hasOffset(character, 0x15, 0x39) || hasOffset(character, 0x58, 0x5F);
}

/// Returns the vowel letter of `sign`, such as आ for ा, or 0 if it is not a vowel sign.
inline char32_t getVowelLetter(char32_t sign) {
  // The letter of the vocalic RR sign is not at the common distance.
  if (hasOffset(sign, 0x44, 0x44)) return sign + (0x60 - 0x44);
  return hasOffset(sign, 0x3E, 0x4C) ? sign - kVowelSignDistance : 0;
}

/// Returns the sign of `vowel`, or 0 if it is not a vowel letter that has one.
inline char32_t getVowelSign(char32_t vowel) {
  const char32_t sign = vowel + kVowelSignDistance;
  return getVowelLetter(sign) == vowel ? sign : 0;
}

}  // namespace anyswipe::indic
