#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/simulation/random.h"
#include "core/simulation/warp.h"

namespace anyswipe {

/// The composition of the sampled swipes. Those neither warped nor simulated are recorded swipes.
struct SwipeMix {
  float warpedFraction = 0;
  float simulatedFraction = 0;
  /// The fraction of recorded and warped swipes that are smoothed and sped up, as by an expert.
  float smoothedFraction = 0;
  /// The fraction of all swipes in which a pause is inserted.
  float pausedFraction = 0;
  /// The fraction of all swipes that do not slow down at keys. Half of them are replaced by a
  /// polyline through the keys, and the other half are retimed to a constant speed.
  float constantSpeedFraction = 0;
  /// The fraction of recorded and warped swipes that fall short of their keys.
  float looseFraction = 0;
  /// The fraction of recorded and warped swipes that get a loop on each doubled letter.
  float loopedFraction = 0;
  /// The fraction of all swipes that are subject to the errors of screens and browsers.
  float deviceErrorFraction = 0;
  /// Whether a recorded word that occurs n times has the sampling weight min(1, 3/√n). Otherwise a
  /// network can learn the text of repeated prompts.
  bool balanceWords = false;
};

struct LabeledSwipe {
  std::shared_ptr<Layout> layout;
  std::u32string word;
  KeyPath keyPath;
  Stroke stroke;
};

/// Stores recorded swipes, and samples training swipes: recorded ones, and warped or simulated ones
/// of other words on random layouts.
class SwipeSource {
 public:
  /// Adds a swipe of the case-folded `word`. Returns false instead if the layout cannot spell it,
  /// or if the swipe deviates from its key path by more than `maxDeviation` key pitches.
  bool addRecorded(std::shared_ptr<Layout> layout, std::u32string word,
                   std::span<const Point> points, float maxDeviation);
  /// Sets the words (letters a to z only) from which warped and simulated swipes sample uniformly.
  void setVocabulary(std::vector<std::u32string> words);

  [[nodiscard]] std::size_t size() const { return recorded_.size(); }
  [[nodiscard]] LabeledSwipe getRecorded(std::size_t index) const;
  /// Warps recorded swipe `index` onto `layout`, or returns nullopt if that cannot spell its word.
  [[nodiscard]] std::optional<LabeledSwipe> warpRecorded(
      std::size_t index, const std::shared_ptr<Layout>& layout) const;
  [[nodiscard]] LabeledSwipe sample(const SwipeMix& mix, Random& random) const;

 private:
  struct RecordedSwipe {
    std::shared_ptr<Layout> layout;
    std::u32string word;
    SwipeWarper swipe;
  };

  [[nodiscard]] std::shared_ptr<Layout> sampleLayout(Random& random) const;
  [[nodiscard]] std::optional<LabeledSwipe> sampleRecorded(bool balanceWords, float looseness,
                                                           Random& random) const;
  [[nodiscard]] std::optional<LabeledSwipe> sampleWarped(float looseness, Random& random) const;
  [[nodiscard]] std::optional<LabeledSwipe> sampleSimulated(Random& random) const;

  std::vector<RecordedSwipe> recorded_;
  std::map<std::u32string, int> recordedWordCounts_;
  std::vector<std::u32string> vocabulary_;
  /// Indices into `vocabulary_`, grouped by `computeRepeatPattern`.
  std::map<std::string, std::vector<std::size_t>> wordsByRepeatPattern_;
};

/// Simulates a swipe of the case-folded `word` with a random style, or returns nullopt if `layout`
/// cannot spell it.
std::optional<LabeledSwipe> simulateLabeledSwipe(const std::shared_ptr<Layout>& layout,
                                                 std::u32string word, Random& random);

}  // namespace anyswipe
