#include "core/decoder/search/alignment.h"

namespace anyswipe {
namespace {

/// Two padding states of probability 0 precede the first state, so that the recurrences need no
/// bounds checks.
constexpr std::size_t kFirstState = 2;

std::size_t getKeyState(std::size_t keyIndex) { return kFirstState + 2 * keyIndex + 1; }

}  // namespace

float CtcAligner::align(std::span<const Symbol> path, const Emissions& symbolEmissions,
                        const KeyMap& keys, std::vector<KeyAlignment>& alignments) {
  alignments.clear();
  for (const Symbol symbol : path) {
    if (!alignments.empty() && keys.haveSamePrimaryKey(alignments.back().symbol, symbol)) {
      alignments.back().isDoubled = true;
    } else {
      alignments.push_back({symbol});
    }
  }
  const std::size_t stateCount = getKeyState(alignments.size());
  forward_.assign(stateCount, 0);
  viterbi_.assign(stateCount * (symbolEmissions.stepCount() + 1), 0);
  forward_[kFirstState] = viterbi_[kFirstState] = 1;

  // A double does not underflow for any competitive word, so the probabilities are not rescaled.
  for (int step = 0; step < symbolEmissions.stepCount(); ++step) {
    const std::span<const float> symbolProbabilities = symbolEmissions.row(step);
    const double blankProbability = symbolEmissions.blank(step);
    const double* previousRow = &viterbi_[step * stateCount];
    double* currentRow = &viterbi_[(step + 1) * stateCount];
    for (std::size_t keyIndex = alignments.size(); keyIndex-- > 0;) {
      const std::size_t s = getKeyState(keyIndex);
      const double symbolProbability = symbolProbabilities[alignments[keyIndex].symbol];
      forward_[s + 1] = (forward_[s + 1] + forward_[s]) * blankProbability;
      forward_[s] = (forward_[s] + forward_[s - 1] + forward_[s - 2]) * symbolProbability;
      currentRow[s + 1] = std::max(previousRow[s + 1], previousRow[s]) * blankProbability;
      currentRow[s] = std::max(std::max(previousRow[s], previousRow[s - 1]), previousRow[s - 2]) *
                      symbolProbability;
    }
    currentRow[kFirstState] = forward_[kFirstState] *= blankProbability;
  }
  const double probability = forward_[stateCount - 1] + forward_[stateCount - 2];
  if (probability > 0) traceBack(symbolEmissions, alignments);
  return static_cast<float>(std::log(probability));
}

/// Follows the Viterbi path backward. Sets each key's `step` to the step of highest emission
/// probability among those that the path assigns to the key.
void CtcAligner::traceBack(const Emissions& symbolEmissions,
                           std::vector<KeyAlignment>& alignments) const {
  const std::size_t stateCount = forward_.size();
  std::size_t state = stateCount - 1;
  std::size_t maxStateJump = 1;
  float peakProbability = 0;
  for (int step = symbolEmissions.stepCount() - 1; step >= 0; --step) {
    const double* row = &viterbi_[(step + 1) * stateCount];
    const std::size_t nextState = state;
    for (std::size_t jump = 1; jump <= maxStateJump; ++jump) {
      if (row[nextState - jump] > row[state]) state = nextState - jump;
    }
    if (state != nextState) peakProbability = 0;
    const bool isLetter = state % 2 == 1;
    maxStateJump = isLetter ? 2 : 1;
    if (!isLetter) continue;
    KeyAlignment& alignment = alignments[(state - kFirstState) / 2];
    if (const float probability = symbolEmissions.row(step)[alignment.symbol];
        probability >= peakProbability) {
      peakProbability = probability;
      alignment.step = step;
    }
  }
}

}  // namespace anyswipe
