// In some scripts, the character that a key types depends on the one before it.
#pragma once

#include <string>
#include <string_view>

namespace anyswipe {

/// Deletes `deletedCount` code points before the caret, then inserts `inserted`.
struct TextEdit {
  std::size_t deletedCount = 0;
  std::u32string inserted;

  friend bool operator==(const TextEdit&, const TextEdit&) = default;
};

/// Returns the edit for a tap on `letter`. `before` is the word that is being tapped.
///
/// Jamo compose into syllables as on a two-set keyboard. An Indic vowel sign with no consonant
/// before it becomes its vowel letter. A Tamil vowel letter after a consonant becomes its sign, as
/// on Tamil 99. Any other letter is inserted unchanged.
TextEdit composeTappedLetter(std::u32string_view before, char32_t letter);

}  // namespace anyswipe
