#pragma once

#include <vector>

#include "core/decoder/gesture/swipe.h"
#include "core/layout/key_map.h"
#include "core/lexicon/trie.h"

namespace anyswipe {

/// An ideal path for the words at a trie node. A node has several if a letter is on several keys.
struct Template {
  NodeId node = 0;
  /// The key positions in order. Their times are 0.
  Stroke vertices;
};

/// SHARK²'s template pruning: returns the few hundred templates that start and end nearest to the
/// swipe's endpoints. There is no hard distance threshold; words are only ranked against each
/// other. The trie is traversed one letter at a time, pruning prefixes whose keys the swipe does
/// not pass in order, so no per-layout precomputation is needed.
std::vector<Template> shortlistTemplates(const Stroke& stroke, const Trie& trie,
                                         const KeyMap& keys);

}  // namespace anyswipe
