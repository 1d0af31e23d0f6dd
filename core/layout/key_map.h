#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/layout/layout.h"
#include "core/lexicon/lexicon.h"

namespace anyswipe {

/// The area that a user aims at to hit a key, in pitches: `center` plus or minus `tolerance`.
/// `tolerance` is zero unless the key is larger than one pitch.
struct KeyTarget {
  Vec2 center;
  Vec2 tolerance;

  [[nodiscard]] Vec2 findNearestPoint(Vec2 point) const {
    return {std::clamp(point.x, center.x - tolerance.x, center.x + tolerance.x),
            std::clamp(point.y, center.y - tolerance.y, center.y + tolerance.y)};
  }
};

std::vector<KeyTarget> computeKeyTargets(const Layout& layout);

/// Maps the symbols of a lexicon's alphabet to a layout's keys. The construction time does not
/// depend on the word count.
class KeyMap {
 public:
  struct WeightedKey {
    std::uint16_t keyIndex = 0;
    /// 1, or less for a base letter's key if the accented letter has its own key: e for é.
    float weight = 1;
  };

  KeyMap(const Layout& layout, std::span<const Letter> alphabet);

  /// Returns the keys on which `symbol` can be swiped, with the primary key first. The result is
  /// empty if the layout has no key for it.
  [[nodiscard]] std::span<const WeightedKey> getKeys(Symbol symbol) const {
    return {weightedKeys_.data() + keyOffsets_[symbol],
            weightedKeys_.data() + keyOffsets_[symbol + 1]};
  }
  /// Whether `a` followed by `b` needs no finger movement.
  [[nodiscard]] bool haveSamePrimaryKey(Symbol a, Symbol b) const {
    return primaryKeys_[a] == primaryKeys_[b];
  }
  /// Whether any key has several letters or substitutes for another letter. Two different symbols
  /// can then form a doubled key, which the trie does not mark.
  [[nodiscard]] bool hasMultiLetterKeys() const { return hasMultiLetterKeys_; }
  /// Returns the number of marks in `spelling`, such as viramas, that have a key and that `path`
  /// omits. `path` must be one of the paths of `spelling`.
  [[nodiscard]] int countSkippedMarks(std::string_view spelling,
                                      std::span<const Symbol> path) const;

  [[nodiscard]] std::size_t symbolCount() const { return keyOffsets_.size() - 1; }
  /// In the order of the layout's keys.
  [[nodiscard]] std::span<const KeyTarget> targets() const { return targets_; }

 private:
  std::vector<KeyTarget> targets_;
  std::vector<WeightedKey> weightedKeys_;
  /// The index in `weightedKeys_` of each symbol's first key, followed by the total count.
  std::vector<std::uint32_t> keyOffsets_;
  /// The index of each symbol's first key. A symbol without a key gets a unique out-of-range value.
  std::vector<std::uint32_t> primaryKeys_;
  /// The alphabet's skippable marks that have a key, and their symbols.
  std::u32string marksWithKey_;
  std::vector<Symbol> markSymbols_;
  bool hasMultiLetterKeys_ = false;
};

}  // namespace anyswipe
