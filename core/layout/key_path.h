#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/layout/layout.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// A key that a word's swipe visits.
struct Waypoint {
  int keyIndex = 0;
  /// The key's center, in key pitches.
  Vec2 position;
  /// Whether this waypoint represents two or more consecutive letters.
  bool isDoubled = false;
};

using KeyPath = std::vector<Waypoint>;

/// Returns the keys of the folded `word`, skipping apostrophes and hyphens. If a letter has several
/// keys, the one nearest to the previous key is used. Returns nullopt if the path would be empty or
/// a letter has no key.
std::optional<KeyPath> computeKeyPath(std::u32string_view word, const Layout& layout);

/// Folds `word`, and replaces each letter that has no key on `layout` by a substitute or by its
/// base letters. Omits the marks, digits and spaces that have no key, except optional letters.
std::u32string toKeyLetters(std::string_view word, const Layout& layout, const Unicode& unicode);

/// Returns the key path of `toKeyLetters(word)`.
std::optional<KeyPath> computeWordKeyPath(std::string_view word, const Layout& layout,
                                          const Unicode& unicode);

}  // namespace anyswipe
