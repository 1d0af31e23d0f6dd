#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/lexicon/alphabet.h"
#include "core/lexicon/trie.h"

namespace anyswipe {

/// Collects every path of each word, and builds the trie from them.
///
/// Layouts differ in which marks they have keys for, so each distinct replaceable symbol of a word
/// (see Alphabet::getReplacement) is kept in half of its paths and replaced in the others.
class PathCollector {
 public:
  PathCollector(const Alphabet& alphabet, std::size_t wordCount, std::size_t letterCount);

  /// Throws an Error if the total length of all paths exceeds the limit.
  void add(WordId word, std::span<const Alphabet::Character* const> characters);
  Trie buildTrie(std::span<const std::uint8_t> frequencies) &&;

 private:
  /// Adds the path in which `replaceable_[i]` is replaced if bit `i` of `replacedMask` is set.
  void addVariant(Trie::Path mainPath, unsigned replacedMask);

  const Alphabet& alphabet_;
  std::vector<Trie::Path> paths_;
  std::vector<Symbol> symbols_;
  /// The distinct replaceable symbols of the current word.
  std::vector<Symbol> replaceable_;
};

}  // namespace anyswipe
