#include "training/bindings/swipe_source.h"

#include <limits>

#include "core/base/error.h"
#include "core/simulation/augment.h"
#include "core/simulation/random_layout.h"
#include "core/simulation/simulate.h"
#include "training/bindings/device_errors.h"
#include "training/bindings/user_habits.h"

namespace anyswipe {
namespace {

/// Real layouts put frequent letters in one row, which random layouts rarely do, so some synthetic
/// swipes use the layout of a recorded one.
constexpr float kRecordedLayoutProbability = 0.3F;
constexpr float kOneRowLayoutProbability = 0.04F;
constexpr int kCandidateWordsPerWarp = 10;

/// Returns the keys of `layout` in one row, ordered as they are listed.
Layout makeOneRowLayout(const Layout& layout, Random& random) {
  std::vector<Key> keys(layout.keys().begin(), layout.keys().end());
  const float width = 1 / static_cast<float>(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i].rect = {{(static_cast<float>(i) + 0.5F) * width, 0.5F}, {width / 2, 0.5F}};
  LayoutInfo info = layout.info();
  info.aspect = random.uniform(6, 18);
  return Layout(std::move(keys), std::move(info));
}

/// Returns one digit per key of `word`: 2 for a doubled letter, else 1. "hello" gives "1121".
std::string computeRepeatPattern(std::u32string_view word) {
  std::string pattern;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (i > 0 && word[i] == word[i - 1]) {
      pattern.back() = '2';
    } else {
      pattern += '1';
    }
  }
  return pattern;
}

}  // namespace

bool SwipeSource::addRecorded(std::shared_ptr<Layout> layout, std::u32string word,
                              std::span<const Point> points, float maxDeviation) {
  std::optional<KeyPath> keyPath = computeKeyPath(word, *layout);
  if (!keyPath) return false;
  SwipeWarper swipe(toStroke(points, *layout), std::move(*keyPath), estimateKeySize(*layout));
  if (swipe.computeMaxDeviation() > maxDeviation) return false;
  ++recordedWordCounts_[word];
  recorded_.push_back({std::move(layout), std::move(word), std::move(swipe)});
  return true;
}

void SwipeSource::setVocabulary(std::vector<std::u32string> words) {
  vocabulary_ = std::move(words);
  wordsByRepeatPattern_.clear();
  for (std::size_t i = 0; i < vocabulary_.size(); ++i) {
    wordsByRepeatPattern_[computeRepeatPattern(vocabulary_[i])].push_back(i);
  }
}

LabeledSwipe SwipeSource::getRecorded(std::size_t index) const {
  const auto& [layout, word, swipe] = recorded_.at(index);
  return {layout, word, swipe.keyPath(), swipe.stroke()};
}

std::optional<LabeledSwipe> SwipeSource::warpRecorded(std::size_t index,
                                                      const std::shared_ptr<Layout>& layout) const {
  const RecordedSwipe& source = recorded_.at(index);
  const std::optional<KeyPath> keyPath = computeKeyPath(source.word, *layout);
  if (!keyPath || keyPath->size() != source.swipe.keyPath().size()) return std::nullopt;
  return {
      {layout, source.word, *keyPath, source.swipe.warpOnto(*keyPath, estimateKeySize(*layout))}};
}

LabeledSwipe SwipeSource::sample(const SwipeMix& mix, Random& random) const {
  if (recorded_.empty()) throw Error("cannot sample: no recorded swipes have been added");
  if (mix.warpedFraction + mix.simulatedFraction > 0 && vocabulary_.empty()) {
    throw Error("cannot sample warped or simulated swipes: the vocabulary is empty");
  }
  const float sourceSample = random.uniform();
  const bool isSimulated = sourceSample < mix.simulatedFraction;
  const float looseness =
      !isSimulated && random.bernoulli(mix.looseFraction) ? random.uniform(0.4F, 1.5F) : 0;
  std::optional<LabeledSwipe> swipe;
  while (!swipe) {
    if (isSimulated) {
      swipe = sampleSimulated(random);
    } else if (sourceSample < mix.simulatedFraction + mix.warpedFraction) {
      swipe = sampleWarped(looseness, random);
    } else {
      swipe = sampleRecorded(mix.balanceWords, looseness, random);
    }
  }
  // Most loose swipes are also fast, which lets a network tell them from precise ones.
  if (!isSimulated && random.bernoulli(looseness > 0 ? 0.8F : mix.smoothedFraction)) {
    smoothAndSpeedUp(swipe->stroke, random.uniform(0.4F, looseness > 0 ? 1.3F : 1), random);
  }
  if (mix.constantSpeedFraction > 0 && random.bernoulli(mix.constantSpeedFraction)) {
    const bool usePolyline = random.bernoulli(0.5F);
    if (usePolyline) swipe->stroke = makePolylineSwipe(swipe->keyPath, random);
    if (!usePolyline || random.bernoulli(0.6F)) retimeToConstantSpeed(swipe->stroke, random);
  }
  if (!isSimulated && random.bernoulli(mix.loopedFraction))
    insertLoops(swipe->stroke, swipe->keyPath, random);
  if (random.bernoulli(mix.pausedFraction)) insertPause(swipe->stroke, random);
  if (random.bernoulli(mix.deviceErrorFraction)) addDeviceErrors(swipe->stroke, random);
  return *swipe;
}

std::shared_ptr<Layout> SwipeSource::sampleLayout(Random& random) const {
  if (random.bernoulli(kRecordedLayoutProbability))
    return recorded_[random.uniformIndex(size())].layout;
  Layout layout = makeRandomLayout(U"abcdefghijklmnopqrstuvwxyz", random);
  if (random.bernoulli(kOneRowLayoutProbability)) layout = makeOneRowLayout(layout, random);
  return std::make_shared<Layout>(std::move(layout));
}

std::optional<LabeledSwipe> SwipeSource::sampleRecorded(bool balanceWords, float looseness,
                                                        Random& random) const {
  const std::size_t index = random.uniformIndex(size());
  const auto& [layout, word, warper] = recorded_[index];
  if (balanceWords &&
      !random.bernoulli(3 / std::sqrt(static_cast<float>(recordedWordCounts_.at(word)))))
    return std::nullopt;
  LabeledSwipe swipe = getRecorded(index);
  if (looseness > 0) {
    swipe.stroke =
        warper.warpOnto(loosenKeyPath(swipe.keyPath, looseness, random), estimateKeySize(*layout));
  }
  return swipe;
}

std::optional<LabeledSwipe> SwipeSource::sampleWarped(float looseness, Random& random) const {
  const RecordedSwipe& source = recorded_[random.uniformIndex(size())];
  const auto matchingWords = wordsByRepeatPattern_.find(computeRepeatPattern(source.word));
  if (matchingWords == wordsByRepeatPattern_.end()) return std::nullopt;

  LabeledSwipe best{sampleLayout(random), {}, {}, {}};
  float minDissimilarity = std::numeric_limits<float>::infinity();
  for (int i = 0; i < kCandidateWordsPerWarp; ++i) {
    const std::u32string& word =
        vocabulary_[matchingWords->second[random.uniformIndex(matchingWords->second.size())]];
    std::optional<KeyPath> keyPath = computeKeyPath(word, *best.layout);
    if (!keyPath || keyPath->size() != source.swipe.keyPath().size()) continue;
    if (const float dissimilarity = source.swipe.computeDissimilarity(*keyPath);
        dissimilarity < minDissimilarity) {
      minDissimilarity = dissimilarity;
      best.word = word;
      best.keyPath = std::move(*keyPath);
    }
  }
  if (best.keyPath.empty()) return std::nullopt;
  best.stroke = source.swipe.warpOnto(loosenKeyPath(best.keyPath, looseness, random),
                                      estimateKeySize(*best.layout));
  return best;
}

std::optional<LabeledSwipe> SwipeSource::sampleSimulated(Random& random) const {
  const std::shared_ptr<Layout> layout = sampleLayout(random);
  return simulateLabeledSwipe(layout, vocabulary_[random.uniformIndex(vocabulary_.size())], random);
}

std::optional<LabeledSwipe> simulateLabeledSwipe(const std::shared_ptr<Layout>& layout,
                                                 std::u32string word, Random& random) {
  const std::optional<KeyPath> keyPath = computeKeyPath(word, *layout);
  if (!keyPath) return std::nullopt;
  const SwipeStyle style = sampleTrainingStyle(random);
  return {{layout, std::move(word), *keyPath, simulateSwipe(*keyPath, style, random)}};
}

}  // namespace anyswipe
