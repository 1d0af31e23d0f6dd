#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/layout/key_map.h"

namespace anyswipe {

/// One letter of a tapped word.
struct Tap {
  char32_t letter = 0;
  /// In key pitches. Empty if the letter has no key and the touch position is unknown.
  std::optional<Vec2> position;
};

struct FuzzyMatch {
  WordId word = 0;
  /// In nats: the total cost of the typing errors that would turn this word into the taps.
  float cost = 0;
  /// Whether the taps match only a prefix of the word.
  bool isCompletion = false;
};

/// Returns about `count` words that best match `taps`, by frequency and weighted edit distance. The
/// edits are substitution by a nearby key, omission, insertion, transposition of adjacent letters,
/// and a missing accent.
std::vector<FuzzyMatch> findFuzzyMatches(std::span<const Tap> taps, const Lexicon& lexicon,
                                         const KeyMap& keys, std::size_t count);

}  // namespace anyswipe
