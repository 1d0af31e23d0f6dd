#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/decoder/search/emissions.h"
#include "core/decoder/search/look_ahead.h"
#include "core/lexicon/trie.h"

namespace anyswipe {

enum class SearchRules : std::uint8_t {
  /// Anyswipe's rules ("visits" in a model file). A prefix's probability is the sum over its
  /// alignments, and one emission of a key covers all consecutive letters on that key.
  kSumAlignments,
  /// The paper's rules. A prefix's probability is that of its best alignment, and a repeated letter
  /// takes an additional step but needs no blank.
  kPaper,
};

struct SearchOptions {
  SearchRules rules = SearchRules::kSumAlignments;
  int beamWidth = 64;
  /// In nats. Prefixes further than this below the best are pruned, which makes unambiguous swipes
  /// fast to decode.
  float pruneMargin = 20;
  /// In nats per unit of word frequency.
  float lookAheadWeight = 0;
  /// In nats per unit of SearchHit::length.
  float lengthBonus = 0;
};

struct SearchHit {
  NodeId node = 0;
  float logProbability = 0;
  /// The number of keys, counting consecutive repeats once. Under SearchRules::kPaper, the number
  /// of letters.
  int length = 0;
  /// For BeamSearch::findSegments(): the step of the first letter, and the step after the last.
  int startStep = 0;
  int endStep = 0;
  Symbol firstSymbol = 0;
};

/// Lets the searches of several tries for one swipe prune each other's prefixes.
struct SharedBeam {
  /// For each step, the log of the highest priority in the earlier searches. A search updates it.
  std::span<float> bestScores;
  /// Added to the log priorities of this search.
  float logWeight = 0;
};

/// CTC prefix beam search over a trie. Each step retains the `beamWidth` prefixes with the highest
///
///   ln P(prefix) + lengthBonus · length + lookAheadWeight · (maximum frequency in its subtree)
///
/// SearchRules::kSumAlignments adds the log-probability that the swipe ends on the last letter of
/// some word in the subtree (see LookAhead).
class BeamSearch {
 public:
  explicit BeamSearch(const SearchOptions& options = {});

  /// Returns the final prefixes that are complete words, unsorted and valid until the next call. If
  /// there are fewer than `minHitCount`, repeats the search once with the widest margin.
  /// `sharedBeam` prunes only a search with a `minHitCount` of 0.
  std::span<const SearchHit> run(const Emissions& symbolEmissions, const Trie& trie,
                                 const KeyMap& keys, std::size_t minHitCount = 1,
                                 SharedBeam sharedBeam = {});

  /// Finds words that match a part of the swipe. A word may start at any step, with the initial log
  /// probability `entryScores[step]`. It must end at the last step if `endsSwipe`, and otherwise
  /// has a hit for every step at which it may end. The result is valid until the next call.
  std::span<const SearchHit> findSegments(const Emissions& symbolEmissions, const Trie& trie,
                                          const KeyMap& keys, std::span<const float> entryScores,
                                          bool endsSwipe);

 private:
  /// Probabilities are linear and rescaled at each step, which avoids one logarithm per trie edge.
  struct Prefix {
    NodeId node;
    /// A swipe has fewer than 256 steps, and each adds at most 1 to the length.
    std::uint8_t length;
    std::uint8_t startStep;
    Symbol firstSymbol;
    float endsInBlank;
    float endsInLetter;
    float lookAheadFactor;
    float priority;
  };
  struct Slot {
    std::uint32_t generation = 0;
    std::uint32_t prefixIndex = 0;
  };

  void configure(const Trie& trie, const KeyMap& keys, std::size_t minHitCount);
  void runPass(const Emissions& symbolEmissions, SharedBeam sharedBeam);
  /// Clears the beam and the hits. Returns the `endingStep` for advanceBeam().
  int startPass(const Emissions& symbolEmissions, bool endsSwipe);
  void addRoot(int step, float score, float lookAheadFactor);
  void advanceBeam(const Emissions& symbolEmissions, int step, int endingStep);
  void collectHits(int endStep);
  [[nodiscard]] float combineProbabilities(float a, float b) const;
  void extendWithBlankOrRepeat(std::span<const float> symbolProbabilities, float blank);
  void extendWithChildren(const Prefix& prefix, std::span<const float> symbolProbabilities,
                          float maxExtensionFactor);
  void addPrefix(NodeId node, const Prefix& parent, float probability);
  Slot& findSlot(NodeId node);
  void rebuildHashTable();
  void pruneBeam();

  SearchOptions options_;
  LookAhead lookAhead_;
  float lengthBonusFactor_;

  float marginFactor_ = 0;
  /// `marginFactor_`, widened for a step that would leave fewer than `minBeamSize_` prefixes.
  float stepMarginFactor_ = 0;
  std::size_t minBeamSize_ = 0;
  std::size_t beamWidth_ = 0;
  const Trie* trie_ = nullptr;
  const KeyMap* keys_ = nullptr;
  std::vector<Prefix> beam_;
  std::vector<Prefix> nextBeam_;
  /// An open-addressing hash table from trie node to index in `nextBeam_`. A slot is occupied only
  /// if its `generation` equals `generation_`, so incrementing that clears the table.
  std::vector<Slot> slots_;
  std::uint32_t generation_ = 0;
  /// Prefixes with a lower priority cannot enter the beam at the current step.
  float pruneThreshold_ = 0;
  /// The part of `pruneThreshold_` that is set by the SharedBeam.
  float sharedThreshold_ = 0;
  double logScale_ = 0;
  std::vector<NodeId> children_;
  std::vector<float> priorities_;
  std::vector<SearchHit> hits_;
};

}  // namespace anyswipe
