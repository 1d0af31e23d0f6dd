#include "core/text/hangul.h"

namespace anyswipe::hangul {
namespace {

// In the order of the syllable composition formula of the Unicode Standard, section 3.12.
constexpr std::u32string_view kInitials = U"ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
constexpr std::u32string_view kFinals{U"\0ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ",
                                      28};
constexpr char32_t kVowelCount = 21;
constexpr char32_t kFirstConjoiningInitial = 0x1100;
constexpr char32_t kFirstConjoiningVowel = 0x1161;
/// Precedes the first conjoining final, as index 0 of kFinals means none.
constexpr char32_t kConjoiningFinalBase = 0x11A7;

/// Triples of a compound and its two components.
constexpr std::u32string_view kCompounds =
    U"ㅘㅗㅏㅙㅗㅐㅚㅗㅣㅝㅜㅓㅞㅜㅔㅟㅜㅣㅢㅡㅣ"
    U"ㄳㄱㅅㄵㄴㅈㄶㄴㅎㄺㄹㄱㄻㄹㅁㄼㄹㅂㄽㄹㅅㄾㄹㅌㄿㄹㅍㅀㄹㅎㅄㅂㅅ";

}  // namespace

Syllable splitSyllable(char32_t syllable) {
  const char32_t index = syllable - U'가';
  const char32_t openIndex = index / kFinals.size();
  return {kInitials[openIndex / kVowelCount], U'ㅏ' + openIndex % kVowelCount,
          kFinals[index % kFinals.size()]};
}

char32_t joinSyllable(Syllable syllable) {
  const std::size_t initial = kInitials.find(syllable.initial);
  const std::size_t final = kFinals.find(syllable.final);
  if (initial >= kInitials.size() || final >= kFinals.size() || !isVowel(syllable.vowel)) return 0;
  return U'가' + (initial * kVowelCount + syllable.vowel - U'ㅏ') * kFinals.size() + final;
}

std::u32string_view splitCompound(char32_t jamo) {
  const std::size_t index = kCompounds.find(jamo);
  return index < kCompounds.size() && index % 3 == 0 ? kCompounds.substr(index + 1, 2) : U"";
}

char32_t joinCompound(char32_t first, char32_t second) {
  for (std::size_t i = 0; i < kCompounds.size(); i += 3) {
    if (kCompounds[i + 1] == first && kCompounds[i + 2] == second) return kCompounds[i];
  }
  return 0;
}

std::u32string getConjoiningForms(char32_t jamo) {
  if (isVowel(jamo)) return {kFirstConjoiningVowel + (jamo - U'ㅏ')};
  std::u32string forms;
  if (const std::size_t index = kInitials.find(jamo); index < kInitials.size())
    forms += static_cast<char32_t>(kFirstConjoiningInitial + index);
  if (const std::size_t index = kFinals.find(jamo, 1); index < kFinals.size())
    forms += static_cast<char32_t>(kConjoiningFinalBase + index);
  return forms;
}

char32_t toCompatibilityForm(char32_t character) {
  // The differences are unsigned, so a character below a range is also out of that range.
  if (const char32_t index = character - kFirstConjoiningInitial; index < kInitials.size())
    return kInitials[index];
  if (const char32_t index = character - kFirstConjoiningVowel; index < kVowelCount)
    return U'ㅏ' + index;
  const char32_t index = character - kConjoiningFinalBase;
  return index > 0 && index < kFinals.size() ? kFinals[index] : character;
}

std::u32string splitSyllables(std::u32string_view text) {
  std::u32string letters;
  for (const char32_t character : text) {
    const Syllable syllable =
        isSyllable(character) ? splitSyllable(character) : Syllable{.initial = character};
    letters += syllable.initial;
    if (syllable.vowel != 0) letters += syllable.vowel;
    if (syllable.final != 0) letters += syllable.final;
  }
  return letters;
}

std::u32string toKeystrokes(std::u32string_view text) {
  std::u32string keystrokes;
  for (const char32_t letter : splitSyllables(text)) {
    const std::u32string_view components = splitCompound(letter);
    keystrokes += components.empty() ? std::u32string_view(&letter, 1) : components;
  }
  return keystrokes;
}

}  // namespace anyswipe::hangul
