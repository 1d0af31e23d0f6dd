#include "core/text/tap_composition.h"

#include "core/text/hangul.h"
#include "core/text/indic.h"

namespace anyswipe {
namespace {

/// Returns the replacement of `previous` and `jamo`, or an empty string if they do not combine.
std::u32string combineJamo(char32_t previous, char32_t jamo) {
  using hangul::joinCompound;
  using hangul::joinSyllable;
  char32_t combined = 0;
  if (!hangul::isSyllable(previous)) {
    combined =
        hangul::isVowel(previous) ? joinCompound(previous, jamo) : joinSyllable({previous, jamo});
  } else if (const auto [initial, vowel, final] = hangul::splitSyllable(previous); final == 0) {
    combined = hangul::isVowel(jamo) ? joinSyllable({initial, joinCompound(vowel, jamo)})
                                     : joinSyllable({initial, vowel, jamo});
  } else if (hangul::isVowel(jamo)) {
    // The last consonant moves to the new syllable.
    const std::u32string_view cluster = hangul::splitCompound(final);
    return {joinSyllable({initial, vowel, cluster.empty() ? 0 : cluster[0]}),
            joinSyllable({cluster.empty() ? final : cluster[1], jamo})};
  } else if (const char32_t cluster = joinCompound(final, jamo); cluster != 0) {
    combined = joinSyllable({initial, vowel, cluster});
  }
  return combined == 0 ? U"" : std::u32string{combined};
}

/// Whether `sign` can follow `previous` in a word.
bool acceptsVowelSign(char32_t previous, char32_t sign) {
  // Outside Devanagari, the sign of O may be typed in two parts: the signs of E and of AA.
  const bool completesSign =
      sign >= 0x980 && indic::hasOffset(previous, 0x46, 0x47) && indic::hasOffset(sign, 0x3E, 0x3E);
  // Joiners and Assamese consonants are outside the common offsets.
  return completesSign || indic::isConsonant(previous) ||
         indic::hasOffset(previous, indic::kNuktaOffset, indic::kNuktaOffset) ||
         std::u32string_view(U"\u200C\u200Dৰৱৎ").contains(previous);
}

}  // namespace

TextEdit composeTappedLetter(std::u32string_view before, char32_t letter) {
  const char32_t previous = before.empty() ? 0 : before.back();
  letter = hangul::toCompatibilityForm(letter);
  if (std::u32string combined = combineJamo(previous, letter); !combined.empty())
    return {1, std::move(combined)};
  if (const char32_t vowel = indic::getVowelLetter(letter); vowel != 0)
    return {0, {acceptsVowelSign(previous, letter) ? letter : vowel}};
  if (previous >= U'க' && previous <= U'ஹ') {
    if (letter == U'அ') return {};  // a consonant letter includes this vowel
    if (letter > U'அ' && letter <= U'ஔ') return {0, {indic::getVowelSign(letter)}};
  }
  return {0, {letter}};
}

}  // namespace anyswipe
