#include "cli/evaluation/scores.h"

#include <ranges>
#include <utility>

namespace anyswipe::cli {

void Scores::add(const std::string& participantId, const ScoredRow& row) {
  accuracy.add(participantId, row.letterCount, row.targetIndex);
  if (row.isUndecodable()) {
    ++undecodableCount;
  } else if (!row.isInLexicon) {
    ++outOfLexiconCount;
  }
  for (const auto& [comparison, outcome] : std::views::zip(comparisons, row.baselines)) {
    const int difference = (row.isCorrect() ? 1 : 0) - (outcome.targetIndex == 0U ? 1 : 0);
    comparison.accuracy.add(participantId, row.letterCount, outcome.targetIndex);
    comparison.pairedDifference.add(participantId, difference);
    if (difference > 0) ++comparison.modelOnlyCorrectCount;
    if (difference < 0) ++comparison.baselineOnlyCorrectCount;
  }
}

void Scores::merge(Scores other) {
  accuracy.merge(std::move(other.accuracy));
  outOfLexiconCount += other.outOfLexiconCount;
  undecodableCount += other.undecodableCount;
  for (const auto& [comparison, addend] : std::views::zip(comparisons, other.comparisons)) {
    comparison.accuracy.merge(std::move(addend.accuracy));
    comparison.pairedDifference.merge(std::move(addend.pairedDifference));
    comparison.modelOnlyCorrectCount += addend.modelOnlyCorrectCount;
    comparison.baselineOnlyCorrectCount += addend.baselineOnlyCorrectCount;
  }
}

}  // namespace anyswipe::cli
