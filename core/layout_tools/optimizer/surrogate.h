#pragma once

#include <cstdint>
#include <vector>

#include "core/layout_tools/optimizer/optimizer.h"
#include "core/simulation/random.h"

namespace anyswipe {

/// Estimates a placement's cost in microseconds, without decoding. Most confusions are between
/// words that differ by one edit: either the two differing letters have neighboring keys (in, on),
/// or the extra letter's key lies between two others (steam, stream). Such word pairs do not depend
/// on the layout, so they are summed once into a weight for each pair and each triple of letters.
class Surrogate {
 public:
  using Placement = Optimizer::Placement;

  /// Throws an Error if fewer than two keys are movable.
  Surrogate(const Layout& initialLayout, const WordSampler& wordSampler,
            const OptimizerOptions& options, const Unicode& unicode);

  /// Returns the weighted sum of `errorRate`, the relative swipe time and the letters'
  /// displacement.
  [[nodiscard]] double computeCost(const Placement& placement, double errorRate) const;
  [[nodiscard]] double estimateErrorRate(const Placement& placement) const;

  /// Returns a low-cost placement found by simulated annealing. `seed` also perturbs the pair and
  /// triple weights, so that the decoder has diverse candidates to evaluate.
  [[nodiscard]] Placement anneal(std::uint64_t seed) const;

 private:
  /// A letter is identified by the index of its key in the initial layout.
  struct Triple {
    std::uint16_t from = 0;
    std::uint16_t via = 0;
    std::uint16_t to = 0;
    float weight = 0;
  };
  /// Indexed by two letters or by two keys.
  struct SquareMatrix {
    std::size_t size = 0;
    std::vector<float> values;

    float& operator()(std::size_t a, std::size_t b) { return values[a * size + b]; }
    float operator()(std::size_t a, std::size_t b) const { return values[a * size + b]; }
  };
  class Annealer;

  void computeLetterWeights(const Layout& initialLayout, const WordSampler& wordSampler,
                            const Unicode& unicode);
  void computeKeyTables(const Layout& initialLayout);
  [[nodiscard]] float getPassThroughRisk(const Triple& triple,
                                         std::span<const int> keyByLetter) const {
    return passThroughRisk_[(keyByLetter[triple.from] * keyCount_ + keyByLetter[triple.via]) *
                                keyCount_ +
                            keyByLetter[triple.to]];
  }

  std::size_t keyCount_;
  std::vector<int> movableKeys_;
  float accuracyWeight_;
  float speedWeight_;
  float similarityWeight_;

  // Indexed by letters: the confusion weight of a pair, and how often one follows the other.
  SquareMatrix pairWeights_;
  SquareMatrix bigramWeights_;
  std::vector<Triple> triples_;

  // Indexed by keys: how easily two keys are confused, the movement time between them, and the cost
  // of moving a letter from one to the other.
  SquareMatrix proximity_;
  SquareMatrix movementTime_;
  SquareMatrix displacement_;
  /// Indexed by three keys: how closely a movement from the first to the third passes the second.
  std::vector<float> passThroughRisk_;
};

}  // namespace anyswipe
