// The spelling and estimated frequency of a word that a lexicon lacks, but whose parts it has.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/lexicon/lexicon.h"

namespace anyswipe {

/// The minimum length of a word that is used as a part. It is in UTF-8 bytes, since scripts with
/// longer encodings have shorter stems: three Latin letters, or one Korean syllable.
inline constexpr std::size_t kMinStemBytes = 3;
/// The frequency at which a word's probability would be 1.
inline constexpr float kCertainWordFrequency = 246;
/// The frequency of an affix that every composed word would have.
inline constexpr float kCertainAffixFrequency = 255;

/// A word of a lexicon, or of one of that lexicon's Affixes.
struct WordPart {
  const Lexicon* lexicon = nullptr;
  WordId word = 0;
};

struct ComposedWord {
  std::string spelling;
  /// On the scale of WordEntry::frequency, but it may be negative.
  float frequency = 0;
  /// The highest level among the parts and the offensive words that they spell.
  ProfanityLevel profanity = ProfanityLevel::kNone;
};

/// Returns what `part` adds to the frequency of a word that is composed in `lexicon`: 0 or less.
float getPartFrequency(const Lexicon& lexicon, WordPart part);

/// Joins `parts`, which are a prefix and a word, a word and a suffix, or two words with an optional
/// link. Returns nullopt if they cannot be joined, or if `lexicon` has the result as a whole word.
std::optional<ComposedWord> composeWord(const Lexicon& lexicon, std::span<const WordPart> parts);

/// Returns the most frequent composition of the letters `folded`, if there is any.
std::optional<ComposedWord> parseComposedWord(const Lexicon& lexicon, std::u32string_view folded);

}  // namespace anyswipe
