#pragma once

#include <string>

namespace anyswipe {

/// Returns the letters on whose keys `folded` can be swiped if it has no key, most similar first:
/// ä for æ, כ for ך, आ for ा. Unlike a base letter, a substitute is not accepted on a layout that
/// has a key for `folded`.
std::u32string getSubstituteLetters(char32_t folded);

/// Returns every letter that is accepted for `folded` if it has no key: its substitutes, its base
/// letter `base`, and the substitutes of `base`.
inline std::u32string listFallbackLetters(char32_t folded, char32_t base) {
  const std::u32string letters = getSubstituteLetters(folded);
  return base == folded ? letters : letters + base + getSubstituteLetters(base);
}

}  // namespace anyswipe
