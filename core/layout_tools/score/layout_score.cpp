#include "core/layout_tools/score/layout_score.h"

#include <algorithm>
#include <numeric>

#include "core/layout_tools/typing_test.h"
#include "core/simulation/user_model.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

std::vector<int> getKeyIndices(std::string_view word, const Lexicon& lexicon, const Layout& layout,
                               const Unicode& unicode) {
  const std::string foldedWord = toUtf8(foldText(word, unicode, lexicon.metadata().language));
  std::vector<int> keys;
  for (const Waypoint& waypoint :
       computeWordKeyPath(foldedWord, layout, unicode).value_or(KeyPath())) {
    keys.push_back(waypoint.keyIndex);
  }
  return keys;
}

/// Divides the confusion's proportion among the keys that remain once the two words' common prefix
/// and suffix are removed. Words with the same key path, such as to and too, contribute nothing,
/// because no layout distinguishes them.
void addKeyContributions(const Confusion& confusion, std::vector<double>& contributions) {
  std::span<const int> expected = confusion.expectedKeys;
  std::span<const int> predicted = confusion.predictedKeys;
  while (!expected.empty() && !predicted.empty() && expected.front() == predicted.front()) {
    expected = expected.subspan(1);
    predicted = predicted.subspan(1);
  }
  while (!expected.empty() && !predicted.empty() && expected.back() == predicted.back()) {
    expected = expected.first(expected.size() - 1);
    predicted = predicted.first(predicted.size() - 1);
  }
  for (const std::span<const int> keys : {expected, predicted}) {
    for (const int key : keys) {
      contributions[key] +=
          confusion.proportion / static_cast<double>(expected.size() + predicted.size());
    }
  }
}

}  // namespace

LayoutScoreAccumulator::LayoutScoreAccumulator(Layout layout,
                                               std::shared_ptr<const WordSampler> wordSampler,
                                               const Unicode& unicode)
    : layout_(std::move(layout)), wordSampler_(std::move(wordSampler)), unicode_(&unicode) {}

void LayoutScoreAccumulator::add(const SimulationResult& result) {
  errors_.add("", result.isCorrect ? 0 : 1);
  if (!result.isSpellable) return;
  const std::string_view word = wordSampler_->lexicon()->spelling(result.expectedWord);
  const KeyPath keyPath =
      computeWordKeyPath(wordSampler_->lexicon()->foldedSpelling(result.expectedWord), layout_,
                         *unicode_)
          .value();
  const Vec2 pitchMm = computePitchMm(layout_);
  for (std::size_t i = 1; i < keyPath.size(); ++i) {
    const Vec2 segment = keyPath[i].position - keyPath[i - 1].position;
    travelPitches_ += length(segment);
    travelMm_ += length({segment.x * pitchMm.x, segment.y * pitchMm.y});
  }
  ++spellableCount_;
  durationMs_ += result.durationMs + kBetweenWordsMs;
  if (result.isCorrect)
    correctCharacterCount_ += static_cast<double>(toCodePoints(word).size()) + 1;
  if (!result.predictedWord.empty())
    ++confusionCounts_[{result.expectedWord, result.predictedWord}];
}

LayoutScore LayoutScoreAccumulator::computeScore(std::size_t maxConfusionCount) const {
  LayoutScore score;
  score.swipeCount = swipeCount();
  score.keyErrorContribution.resize(layout_.keys().size());
  if (score.swipeCount == 0) return score;
  const auto totalCount = static_cast<double>(score.swipeCount);
  const auto spellableCount = static_cast<double>(spellableCount_);
  score.errorRate = errors_.estimateProportion();
  score.unspellableRate = 1 - spellableCount / totalCount;
  if (spellableCount_ == 0) return score;
  score.travelMm = travelMm_ / spellableCount;
  score.travelPitches = travelPitches_ / spellableCount;
  // An unspellable word is assumed to take the mean time, and adds no correct characters.
  score.wordsPerMinute =
      computeWordsPerMinute(correctCharacterCount_, durationMs_ * totalCount / spellableCount);

  // Early in a run most counts are 1, so ties go to the more frequent word, whose error is more
  // likely to recur.
  const Lexicon& lexicon = *wordSampler_->lexicon();
  std::vector<std::pair<std::pair<WordId, std::string>, std::size_t>> sortedConfusions(
      confusionCounts_.begin(), confusionCounts_.end());
  std::ranges::stable_sort(sortedConfusions, std::greater(), [&](const auto& entry) {
    return std::pair(entry.second, lexicon.frequency(entry.first.first));
  });
  for (const auto& [pair, count] : sortedConfusions) {
    const std::string expected(lexicon.spelling(pair.first));
    const std::string& predicted = pair.second;
    score.confusions.push_back({expected, predicted, static_cast<double>(count) / totalCount,
                                getKeyIndices(expected, lexicon, layout_, *unicode_),
                                getKeyIndices(predicted, lexicon, layout_, *unicode_)});
    addKeyContributions(score.confusions.back(), score.keyErrorContribution);
  }
  const double totalContribution =
      std::reduce(score.keyErrorContribution.begin(), score.keyErrorContribution.end());
  for (double& contribution : score.keyErrorContribution)
    contribution = totalContribution > 0 ? contribution / totalContribution : 0;
  score.confusions.resize(std::min(score.confusions.size(), maxConfusionCount));
  return score;
}

}  // namespace anyswipe
