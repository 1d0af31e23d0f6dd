#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/decoder/search/beam_search.h"
#include "core/decoder/vocabulary/vocabulary.h"
#include "core/lexicon/composition/composed_word.h"

namespace anyswipe {

/// A word that was composed from parts, with its estimated match to the swipe.
struct ComposedHit {
  ComposedWord word;
  /// The letters to swipe, as symbols of the main lexicon's alphabet.
  std::vector<Symbol> path;
  float logProbability = 0;
  int length = 0;
};

/// Finds the words that a lexicon lacks, but that its words and Affixes can form. Each part is one
/// beam search, which starts at the steps where the previous part can end.
class CompositionSearch {
 public:
  explicit CompositionSearch(const SearchOptions& options);

  /// Returns the best composed words, unsorted. `keyEmissions` has a column for each key.
  std::vector<ComposedHit> run(const Emissions& keyEmissions, const Vocabulary& vocabulary);

 private:
  static constexpr std::size_t kMaxPartCount = 3;

  struct Segment {
    const Vocabulary* vocabulary = nullptr;
    NodeId node = 0;
  };
  /// Consecutive segments that match the swipe from its start.
  struct Chain {
    std::array<Segment, kMaxPartCount> segments{};
    std::size_t segmentCount = 0;
    int length = 0;
    float logProbability = 0;
    /// `logProbability`, plus the length bonus and the parts' log frequencies.
    float score = 0;
  };
  /// The best chains that end before each step, and last those that match the whole swipe.
  using Lattice = std::vector<std::vector<Chain>>;

  /// Appends a word of `part` to the chains of `lattice`. If `endsWord`, it must end the swipe.
  Lattice extendLattice(const Lattice& lattice, const Vocabulary& part, bool endsWord);
  void addComposedHits(const Chain& chain, std::vector<ComposedHit>& hits);

  BeamSearch search_;
  float lengthBonus_;
  const Emissions* keyEmissions_ = nullptr;
  const Vocabulary* vocabulary_ = nullptr;
  Emissions symbolEmissions_;
  std::vector<Symbol> segmentPath_;
};

}  // namespace anyswipe
