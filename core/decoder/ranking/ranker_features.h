#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/decoder/gesture/swipe.h"
#include "core/decoder/search/alignment.h"

namespace anyswipe {

/// The ranker's input for one aligned key of a candidate word: how the finger approached the key
/// and moved near it. Distances are relative to the keys and in key pitches; no feature identifies
/// a letter or a key.
using RankerFeatures = std::array<float, 56>;

/// Computes the ranker features of candidate words for one swipe. The encoder locates letters
/// without knowing the word, whereas these features measure whether the path is plausible for a
/// given word.
class RankerFeatureExtractor {
 public:
  /// `steps` has the finger's sample at each step of `emissions`. `pitch` is the key pitch as a
  /// fraction of the keyboard's size.
  void setSwipe(const Stroke& steps, const Emissions& emissions, Vec2 pitch);

  /// Returns one feature vector per element of `alignments`, valid until the next call.
  std::span<const RankerFeatures> extractFeatures(std::span<const KeyAlignment> alignments,
                                                  const Emissions& symbolEmissions,
                                                  const KeyMap& keys);

 private:
  /// The features of one step that do not depend on the candidate word.
  struct StepFeatures {
    Vec2 position;
    float timeMs = 0;
    float pathLength = 0;
    // Sums from the first step of −ln P(blank), and of 1 − `straightness`.
    float cumulativeGate = 0;
    float cumulativeBend = 0;
    float logGate = 0;
    // Log speed minus the swipe's mean log speed, and its minimum over this and the adjacent steps.
    float relativeSpeed = 0;
    float localMinSpeed = 0;
    // The cosine of the turning angle, measured over 1 and 3 steps on each side.
    float straightness = 0;
    float wideStraightness = 0;
    // Measured over the adjacent steps within 0.75 key pitches, to detect dwells and loops.
    float dwellTime = 0;
    float dwellPathLength = 0;
    float dwellTurning = 0;
  };
  /// Compares the path between two aligned keys with the straight line between those keys.
  struct SegmentFeatures {
    float excessLength = 0;
    float maxDeviation = 0;
    float meanSquareDeviation = 0;
    float minSpeed = 0;
  };

  /// Compares the whole swipe with the whole word.
  struct WordFeatures {
    Vec2 meanTarget;
    Vec2 meanError;
    /// The size of the swipe relative to the word's ideal path, minus 1.
    float scaleError = 0;
    float meanErrorLength = 0;
    float meanDwellTime = 0;
  };

  void measureDwell(std::size_t step);
  [[nodiscard]] SegmentFeatures measureSegment(int first, int last, Vec2 from, Vec2 to) const;
  [[nodiscard]] WordFeatures measureWord(std::span<const KeyAlignment> alignments) const;
  [[nodiscard]] RankerFeatures extractKeyFeatures(std::span<const KeyAlignment> alignments,
                                                  std::size_t index,
                                                  const WordFeatures& wordFeatures,
                                                  const Emissions& symbolEmissions) const;

  std::vector<StepFeatures> stepFeatures_;
  Vec2 pitch_;
  float meanLogSpeed_ = 0;
  float meanSpeedChange_ = 0;
  // For each aligned key of the current word: its target point, and the vector from there to the
  // finger.
  std::vector<Vec2> keyTargets_;
  std::vector<Vec2> touchErrors_;
  std::vector<RankerFeatures> features_;
};

}  // namespace anyswipe
