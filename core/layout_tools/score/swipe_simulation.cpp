#include "core/layout_tools/score/swipe_simulation.h"

#include <numbers>
#include <utility>

#include "core/corpus/evaluation/matching.h"
#include "core/simulation/user_model.h"

namespace anyswipe {
namespace {

/// The bits of the random seed that hold the swipe's index. No series comes near 2^32 swipes.
constexpr unsigned kIndexBits = 32;

}  // namespace

SwipeSimulation::SwipeSimulation(const Layout& layout,
                                 std::shared_ptr<const WordSampler> wordSampler,
                                 std::shared_ptr<const Model> model, const Unicode& unicode)
    : wordSampler_(std::move(wordSampler)),
      unicode_(unicode),
      decoder_(layout, wordSampler_->lexicon(), unicode) {
  decoder_.setModel(std::move(model));
}

const EncoderInput* SwipeSimulation::prepare(SimulatedSwipeId id) {
  // Multiples of the golden ratio are a low-discrepancy sequence, so any number of swipes covers
  // the word distribution evenly.
  const double position = static_cast<double>(id.index) * std::numbers::phi +
                          static_cast<double>(id.series % 1'000'003) * std::numbers::sqrt2;
  return prepare(id, wordSampler_->getWordAtQuantile(position - std::floor(position)));
}

const EncoderInput* SwipeSimulation::prepare(SimulatedSwipeId id, WordId word) {
  const auto keyPath =
      computeWordKeyPath(wordSampler_->lexicon()->foldedSpelling(word), layout(), unicode_);
  result_ = {};
  result_.expectedWord = word;
  result_.isSpellable = keyPath.has_value();
  if (!keyPath) return nullptr;
  Random random((id.series << kIndexBits) + id.index);
  const Stroke stroke = simulateSwipe(*keyPath, sampleSwipeStyle(layout(), random), random);
  result_.durationMs = stroke.back().timeMs;
  return &decoder_.prepare(toPoints(stroke, layout()));
}

SimulationResult SwipeSimulation::finish(std::span<const float> encoderOutput) {
  if (!result_.isSpellable) return result_;
  const std::vector<Candidate> candidates =
      decoder_.finish(encoderOutput, {.useContext = false, .count = 1});
  if (candidates.empty()) return result_;
  const std::string_view expected = wordSampler_->lexicon()->spelling(result_.expectedWord);
  result_.isCorrect =
      candidates[0].word == expected ||
      computeMatchKey(candidates[0].word, {}, unicode_) == computeMatchKey(expected, {}, unicode_);
  if (!result_.isCorrect) result_.predictedWord = candidates[0].word;
  return result_;
}

}  // namespace anyswipe
