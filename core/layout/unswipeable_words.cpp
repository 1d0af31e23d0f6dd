#include "core/layout/unswipeable_words.h"

#include <algorithm>
#include <cstdint>

#include "core/layout/key_map.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

std::string listLettersWithoutKey(NodeId node, const Lexicon& lexicon, const KeyMap& keys) {
  std::vector<Symbol> path;
  lexicon.trie().getPath(node, path);
  std::u32string letters;
  for (const Symbol symbol : path) {
    const char32_t letter = lexicon.alphabet()[symbol].folded;
    if (keys.getKeys(symbol).empty() && !letters.contains(letter)) letters += letter;
  }
  return toUtf8(letters);
}

}  // namespace

UnswipeableWords findUnswipeableWords(const Lexicon& lexicon, const Layout& layout) {
  const KeyMap keys(layout, lexicon.alphabet());
  const Trie& trie = lexicon.trie();
  // The number of symbols without a key on the path to each node, and each word's node with the
  // lowest such count. A parent precedes its children.
  std::vector<std::uint16_t> missingCounts(trie.nodeCount());
  std::vector<NodeId> bestNodes(lexicon.size(), Trie::kRoot);
  for (NodeId node = 0; node < trie.nodeCount(); ++node) {
    for (NodeId child = trie.childrenBegin(node); child < trie.childrenEnd(node); ++child) {
      missingCounts[child] =
          missingCounts[node] + (keys.getKeys(trie.node(child).symbol).empty() ? 1 : 0);
    }
    for (const WordId word : trie.words(node)) {
      NodeId& best = bestNodes[word];
      if (best == Trie::kRoot || missingCounts[node] < missingCounts[best]) best = node;
    }
  }

  UnswipeableWords result;
  std::vector<WordId> mostFrequent;
  for (WordId word = 0; word < lexicon.size(); ++word) {
    if (missingCounts[bestNodes[word]] == 0) continue;
    ++result.count;
    if (lexicon.profanity(word) != ProfanityLevel::kNone) continue;
    const auto isLessFrequent = [&](WordId other) {
      return lexicon.frequency(other) < lexicon.frequency(word);
    };
    mostFrequent.insert(std::ranges::find_if(mostFrequent, isLessFrequent), word);
    if (mostFrequent.size() > UnswipeableWords::kMaxExampleCount) mostFrequent.pop_back();
  }
  for (const WordId word : mostFrequent) {
    result.examples.push_back({std::string(lexicon.spelling(word)),
                               listLettersWithoutKey(bestNodes[word], lexicon, keys)});
  }
  return result;
}

}  // namespace anyswipe
