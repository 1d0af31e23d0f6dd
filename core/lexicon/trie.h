#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace anyswipe {

using WordId = std::uint32_t;
using NodeId = std::uint32_t;
/// An index into a lexicon's alphabet.
using Symbol = std::uint16_t;

/// A prefix tree of a lexicon's paths, in flat arrays. Nodes are in breadth-first order, so a
/// node's children are contiguous, sorted by symbol, and end where the next node's children begin.
class Trie {
 public:
  static constexpr NodeId kRoot = 0;
  static constexpr unsigned kLastSymbolBits = 32;

  struct Node {
    NodeId firstChild = 0;
    /// The letter on the edge into this node.
    Symbol symbol = 0;
    /// The highest frequency of any word at or below this node.
    std::uint8_t maxFrequency = 0;
    /// Whether a child's letter has the same base letter as this node's: "ll", "ée".
    bool hasDoubledChild = false;
    /// Has bit `symbol % kLastSymbolBits` set for the last symbol of each word at or below this
    /// node.
    std::uint32_t lastSymbolMask = 0;
  };

  /// One symbol sequence of a word, as a range in an array of symbols that all paths share.
  struct Path {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    WordId word = 0;

    [[nodiscard]] std::uint32_t length() const { return end - begin; }
  };

  Trie() : Trie({}, {}, {}, {}) {}
  /// `frequencies` is indexed by word. `bases` is indexed by symbol and gives its base letter.
  Trie(std::vector<Path> paths, std::span<const Symbol> symbols,
       std::span<const std::uint8_t> frequencies, std::span<const char32_t> bases);

  [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
  [[nodiscard]] NodeId childrenBegin(NodeId id) const { return nodes_[id].firstChild; }
  [[nodiscard]] NodeId childrenEnd(NodeId id) const { return nodes_[id + 1].firstChild; }
  [[nodiscard]] NodeId nodeCount() const { return static_cast<NodeId>(nodes_.size() - 1); }

  /// The words whose path ends at node `id`, most frequent first. For example, its and it's share a
  /// path.
  [[nodiscard]] std::span<const WordId> words(NodeId id) const {
    return {words_.data() + firstWord_[id], words_.data() + firstWord_[id + 1]};
  }

  [[nodiscard]] std::optional<NodeId> findChild(NodeId id, Symbol symbol) const;
  /// `id` must not be the root.
  [[nodiscard]] NodeId findParent(NodeId id) const;
  /// Replaces `path` with the symbols from the root to `id`.
  void getPath(NodeId id, std::vector<Symbol>& path) const;

 private:
  void summarizeSubtrees(std::span<const std::uint8_t> frequencies,
                         std::span<const char32_t> bases);

  std::vector<Node> nodes_;  // ends with a sentinel, which bounds the last node's children
  std::vector<std::uint32_t> firstWord_;
  std::vector<WordId> words_;
};

}  // namespace anyswipe
