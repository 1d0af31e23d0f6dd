#include "core/lexicon/trie.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace anyswipe {
namespace {

/// Sorts paths lexicographically by symbol, and equal paths by descending word frequency.
class PathSorter {
 public:
  PathSorter(std::span<const Symbol> symbols, std::span<const std::uint8_t> frequencies,
             std::size_t symbolCount)
      : symbols_(symbols),
        frequencies_(frequencies),
        symbolBits_(std::max<int>(std::bit_width(symbolCount), 1)) {}

  /// Runs a counting sort on the first few symbols, then a stable sort within each bucket. The
  /// buckets are small and mostly sorted already.
  [[nodiscard]] std::vector<Trie::Path> sortPaths(std::span<const Trie::Path> paths) const {
    std::vector<std::uint32_t> bucketEnds((1U << kBucketKeyBits) + 1);
    for (const Trie::Path& path : paths) ++bucketEnds[getBucketKey(path) + 1];
    std::partial_sum(bucketEnds.begin(), bucketEnds.end(), bucketEnds.begin());
    std::vector<Trie::Path> sortedPaths(paths.size());
    for (const Trie::Path& path : paths) sortedPaths[bucketEnds[getBucketKey(path)]++] = path;

    const auto comparator = [this](const Trie::Path& a, const Trie::Path& b) {
      return isBefore(a, b);
    };
    auto first = sortedPaths.begin();
    for (const std::uint32_t end : bucketEnds) {
      const auto last = sortedPaths.begin() + end;
      if (last - first > 1) std::stable_sort(first, last, comparator);
      first = last;
    }
    return sortedPaths;
  }

  /// Returns the length of the longest common prefix of `a` and `b`.
  [[nodiscard]] std::uint32_t getCommonPrefixLength(const Trie::Path& a,
                                                    const Trie::Path& b) const {
    const std::uint32_t maxLength = std::min(a.length(), b.length());
    std::uint32_t count = 0;
    while (count < maxLength && symbols_[a.begin + count] == symbols_[b.begin + count]) ++count;
    return count;
  }

 private:
  static constexpr int kBucketKeyBits = 18;

  [[nodiscard]] std::uint32_t getBucketKey(const Trie::Path& path) const {
    std::uint32_t key = 0;
    for (std::uint32_t i = 0; std::cmp_less(i, kBucketKeyBits / symbolBits_); ++i) {
      key = key << symbolBits_ | (i < path.length() ? symbols_[path.begin + i] + 1U : 0);
    }
    return key;
  }

  [[nodiscard]] bool isBefore(const Trie::Path& a, const Trie::Path& b) const {
    const std::uint32_t prefixLength = getCommonPrefixLength(a, b);
    if (prefixLength < a.length() && prefixLength < b.length())
      return symbols_[a.begin + prefixLength] < symbols_[b.begin + prefixLength];
    if (a.length() != b.length()) return a.length() < b.length();
    return std::pair(frequencies_[b.word], a.word) < std::pair(frequencies_[a.word], b.word);
  }

  std::span<const Symbol> symbols_;
  std::span<const std::uint8_t> frequencies_;
  int symbolBits_;
};

}  // namespace

// Sorted paths visit the nodes of each depth in breadth-first order. The first pass counts the
// nodes, and the second writes each at its final index. The arrays are allocated at their exact
// size, because a WebAssembly heap never shrinks.
Trie::Trie(std::vector<Path> paths, std::span<const Symbol> symbols,
           std::span<const std::uint8_t> frequencies, std::span<const char32_t> bases) {
  const PathSorter sorter(symbols, frequencies, bases.size());
  paths = sorter.sortPaths(paths);
  const auto forEachPath = [&](const auto& visit) {
    for (std::size_t i = 0; i < paths.size(); ++i)
      visit(paths[i], i == 0 ? 0 : sorter.getCommonPrefixLength(paths[i - 1], paths[i]));
  };

  // For each depth, the index of the next node and of the next word to write.
  const std::size_t depthCount =
      2 + (paths.empty() ? 0 : std::ranges::max(paths, {}, &Path::length).length());
  std::vector<std::uint32_t> nextNode(depthCount + 1);
  std::vector<std::uint32_t> nextWord(depthCount + 1);
  nextNode[1] = 1;
  forEachPath([&](const Path& path, std::uint32_t prefixLength) {
    for (std::uint32_t depth = prefixLength + 1; depth <= path.length(); ++depth)
      ++nextNode[depth + 1];
    ++nextWord[path.length() + 1];
  });
  std::partial_sum(nextNode.begin(), nextNode.end(), nextNode.begin());
  std::partial_sum(nextWord.begin(), nextWord.end(), nextWord.begin());

  nodes_.assign(nextNode.back() + 1, {.firstChild = nextNode.back()});
  firstWord_.assign(nodes_.size(), nextWord.back());
  words_.resize(paths.size());
  nodes_[kRoot].firstChild = 1;
  firstWord_[kRoot] = 0;
  forEachPath([&](const Path& path, std::uint32_t prefixLength) {
    for (std::uint32_t depth = prefixLength + 1; depth <= path.length(); ++depth) {
      const NodeId id = nextNode[depth]++;
      nodes_[id] = {.firstChild = nextNode[depth + 1], .symbol = symbols[path.begin + depth - 1]};
      firstWord_[id] = nextWord[depth];
    }
    words_[nextWord[path.length()]++] = path.word;
  });
  summarizeSubtrees(frequencies, bases);
}

void Trie::summarizeSubtrees(std::span<const std::uint8_t> frequencies,
                             std::span<const char32_t> bases) {
  for (NodeId id = nodeCount(); id-- > 0;) {
    Node& current = nodes_[id];
    if (!words(id).empty()) {
      current.maxFrequency = frequencies[words(id).front()];
      current.lastSymbolMask = 1U << (current.symbol % kLastSymbolBits);
    }
    for (NodeId childId = childrenBegin(id); childId < childrenEnd(id); ++childId) {
      current.maxFrequency = std::max(current.maxFrequency, nodes_[childId].maxFrequency);
      current.lastSymbolMask |= nodes_[childId].lastSymbolMask;
      current.hasDoubledChild |=
          id != kRoot && bases[nodes_[childId].symbol] == bases[current.symbol];
    }
  }
}

std::optional<NodeId> Trie::findChild(NodeId id, Symbol symbol) const {
  for (NodeId childId = childrenBegin(id); childId < childrenEnd(id); ++childId) {
    if (nodes_[childId].symbol == symbol) return childId;
  }
  return std::nullopt;
}

NodeId Trie::findParent(NodeId id) const {
  const auto after =
      std::ranges::upper_bound(nodes_.data(), &nodes_[id], id, {}, &Node::firstChild);
  return static_cast<NodeId>(after - nodes_.data() - 1);
}

void Trie::getPath(NodeId id, std::vector<Symbol>& path) const {
  path.clear();
  for (; id != kRoot; id = findParent(id)) path.push_back(nodes_[id].symbol);
  std::ranges::reverse(path);
}

}  // namespace anyswipe
