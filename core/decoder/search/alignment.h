#pragma once

#include <span>
#include <vector>

#include "core/decoder/search/emissions.h"

namespace anyswipe {

/// One key of a word, aligned to the time step at which the swipe most probably selects it.
struct KeyAlignment {
  Symbol symbol = 0;
  /// Whether the key stands for two or more consecutive letters.
  bool isDoubled = false;
  int step = 0;
};

/// Scores one word exactly with the CTC forward algorithm, and aligns it with the Viterbi
/// algorithm. The beam search gives only an estimate of this score.
class CtcAligner {
 public:
  /// Returns ln P(path) summed over all CTC alignments, or minus infinity if there are too few
  /// steps. Fills `alignments` from the most probable alignment, with one entry for consecutive
  /// symbols on the same key.
  float align(std::span<const Symbol> path, const Emissions& symbolEmissions, const KeyMap& keys,
              std::vector<KeyAlignment>& alignments);

 private:
  void traceBack(const Emissions& symbolEmissions, std::vector<KeyAlignment>& alignments) const;

  // The CTC states alternate: blank, first key, blank, second key, and so on.
  /// The forward probability of each state at the current step.
  std::vector<double> forward_;
  /// A row-major [step][state] matrix: the probability of the best path into each state.
  std::vector<double> viterbi_;
};

}  // namespace anyswipe
