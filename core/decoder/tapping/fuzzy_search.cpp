#include "core/decoder/tapping/fuzzy_search.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <unordered_set>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

// Edit costs, in nats.
constexpr float kMissingAccentCost = 0.7F;
constexpr float kMaxSubstitutionCost = 9;
constexpr float kOmissionCost = 6;
constexpr float kRepeatOmissionCost = 3.5F;
constexpr float kInsertionCost = 7;
constexpr float kRepeatInsertionCost = 4.5F;
constexpr float kTranspositionCost = 4.5F;
constexpr float kCompletionBaseCost = 2;
constexpr float kCompletionLetterCost = 0.35F;
/// Substituting another key costs kSubstitutionBaseCost even for a tap on the boundary between the
/// keys, plus kSubstitutionDistanceCost times the increase in squared distance.
constexpr float kSubstitutionBaseCost = 1.5F;
constexpr float kSubstitutionDistanceCost = 2.5F;
/// Bounds the running time if the taps resemble no word.
constexpr int kMaxIterationCount = 6000;

/// Returns, for each symbol of `alphabet`, the cost of interpreting `tap` as that symbol.
std::vector<float> computeSymbolCosts(const Tap& tap, std::span<const Letter> alphabet,
                                      const KeyMap& keys) {
  const auto computeSquaredDistance = [&](const KeyTarget& key) {
    const Vec2 offset = key.findNearestPoint(*tap.position) - *tap.position;
    return dot(offset, offset);
  };
  float minSquaredDistance = std::numeric_limits<float>::infinity();
  for (const KeyTarget& key : tap.position ? keys.targets() : std::span<const KeyTarget>()) {
    minSquaredDistance = std::min(minSquaredDistance, computeSquaredDistance(key));
  }
  std::vector<float> costs(alphabet.size(), kMaxSubstitutionCost);
  for (std::size_t symbol = 0; symbol < alphabet.size(); ++symbol) {
    const auto [folded, base] = alphabet[symbol];
    float& cost = costs[symbol];
    if (folded == tap.letter || base == tap.letter)
      cost = folded == tap.letter ? 0 : kMissingAccentCost;
    if (!tap.position) continue;
    for (const KeyMap::WeightedKey& choice : keys.getKeys(static_cast<Symbol>(symbol))) {
      cost = std::min(cost, kSubstitutionBaseCost +
                                kSubstitutionDistanceCost *
                                    (computeSquaredDistance(keys.targets()[choice.keyIndex]) -
                                     minSquaredDistance));
    }
  }
  return costs;
}

/// Best-first search over the trie. A node's priority is an upper bound on the score of its words,
/// computed from the maximum frequency in its subtree.
class FuzzySearch {
 public:
  FuzzySearch(std::span<const Tap> taps, const Lexicon& lexicon, const KeyMap& keys)
      : taps_(taps),
        trie_(lexicon.trie()),
        maxCost_(std::min(3.0F * static_cast<float>(taps.size()) + 1, 14.0F)) {
    for (const Tap& tap : taps)
      symbolCosts_.push_back(computeSymbolCosts(tap, lexicon.alphabet(), keys));
  }

  std::vector<FuzzyMatch> run(std::size_t count) {
    std::vector<FuzzyMatch> matches;
    std::unordered_set<std::uint64_t> visited;
    pushState(Trie::kRoot, 0, 0);
    for (int iteration = 0;
         iteration < kMaxIterationCount && !openStates_.empty() && matches.size() < count;
         ++iteration) {
      const State state = openStates_.top();
      openStates_.pop();
      if (!visited.insert(std::uint64_t{state.node} << 32U | state.consumedCount).second) continue;
      if (state.consumedCount < taps_.size()) {
        expandNextTap(state);
        continue;
      }
      const bool isCompletion = state.consumedCount > taps_.size();
      for (const WordId word : trie_.words(state.node))
        matches.push_back({word, state.cost, isCompletion});
      for (NodeId id = trie_.childrenBegin(state.node); id < trie_.childrenEnd(state.node); ++id) {
        pushState(id, taps_.size() + 1,
                  state.cost + kCompletionLetterCost + (isCompletion ? 0 : kCompletionBaseCost));
        if (!isCompletion) pushOmission(state, id);
      }
    }
    return matches;
  }

 private:
  struct State {
    float priority = 0;
    float cost = 0;
    NodeId node = 0;
    /// The number of taps consumed, or the tap count + 1 after the first letter of a completion.
    std::uint32_t consumedCount = 0;

    bool operator<(const State& other) const { return priority < other.priority; }
  };

  void pushState(NodeId node, std::size_t consumedCount, float cost) {
    if (cost > maxCost_ && consumedCount <= taps_.size()) return;
    const float priority =
        kNatsPerFrequencyUnit * static_cast<float>(trie_.node(node).maxFrequency) - cost;
    openStates_.push({priority, cost, node, static_cast<std::uint32_t>(consumedCount)});
  }

  void pushOmission(const State& state, NodeId child) {
    const bool isRepeat =
        state.node != Trie::kRoot && trie_.node(child).symbol == trie_.node(state.node).symbol;
    pushState(child, state.consumedCount,
              state.cost + (isRepeat ? kRepeatOmissionCost : kOmissionCost));
  }

  void expandNextTap(const State& state) {
    const std::size_t i = state.consumedCount;
    const bool isRepeat = i > 0 && taps_[i].letter == taps_[i - 1].letter;
    pushState(state.node, i + 1, state.cost + (isRepeat ? kRepeatInsertionCost : kInsertionCost));
    for (NodeId id = trie_.childrenBegin(state.node); id < trie_.childrenEnd(state.node); ++id) {
      const Symbol symbol = trie_.node(id).symbol;
      pushState(id, i + 1, state.cost + symbolCosts_[i][symbol]);
      pushOmission(state, id);
      if (i + 1 == taps_.size() || symbolCosts_[i + 1][symbol] > kMissingAccentCost) continue;
      for (NodeId next = trie_.childrenBegin(id); next < trie_.childrenEnd(id); ++next) {
        if (symbolCosts_[i][trie_.node(next).symbol] <= kMissingAccentCost)
          pushState(next, i + 2, state.cost + kTranspositionCost);
      }
    }
  }

  std::span<const Tap> taps_;
  const Trie& trie_;
  float maxCost_;
  std::vector<std::vector<float>> symbolCosts_;
  std::priority_queue<State> openStates_;
};

}  // namespace

std::vector<FuzzyMatch> findFuzzyMatches(std::span<const Tap> taps, const Lexicon& lexicon,
                                         const KeyMap& keys, std::size_t count) {
  return FuzzySearch(taps, lexicon, keys).run(count);
}

}  // namespace anyswipe
