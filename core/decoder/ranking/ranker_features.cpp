#include "core/decoder/ranking/ranker_features.h"

#include <limits>

#include "core/decoder/gesture/features.h"

namespace anyswipe {
namespace {

constexpr float kDwellWindowRadius = 0.75F;
/// In square key pitches. Regularizes `scaleError`, which is poorly determined if the word's keys
/// are close together.
constexpr float kScaleRegularization = 4;

/// A scaled softsign: about `value` near zero, saturating at ±`limit` so that outliers do not
/// dominate.
float softClip(float value, float limit) { return value / (1 + std::abs(value) / limit); }

Vec2 findNearestKeyTarget(Symbol symbol, Vec2 fingerPosition, const KeyMap& keys) {
  Vec2 nearest{1e6F, 1e6F};
  for (const KeyMap::WeightedKey& choice : keys.getKeys(symbol)) {
    const Vec2 target = keys.targets()[choice.keyIndex].findNearestPoint(fingerPosition);
    if (dot(target - fingerPosition, target - fingerPosition) <
        dot(nearest - fingerPosition, nearest - fingerPosition))
      nearest = target;
  }
  return nearest;
}

}  // namespace

void RankerFeatureExtractor::setSwipe(const Stroke& steps, const Emissions& emissions, Vec2 pitch) {
  pitch_ = pitch;
  const int stepCount = static_cast<int>(steps.size());
  const auto clampStep = [&](int step) { return std::clamp(step, 0, stepCount - 1); };
  stepFeatures_.assign(stepCount, {});
  for (int i = 0; i < stepCount; ++i) {
    const auto computeStraightness = [&](int stepOffset) {
      return dot(
          toUnitVector(steps[i].position - steps[clampStep(i - stepOffset)].position, 0.05F),
          toUnitVector(steps[clampStep(i + stepOffset)].position - steps[i].position, 0.05F));
    };
    const StepFeatures previousStep =
        i > 0 ? stepFeatures_[i - 1] : StepFeatures{.position = steps[0].position};
    StepFeatures& current = stepFeatures_[i];
    current.position = steps[i].position;
    current.timeMs = steps[i].timeMs;
    current.pathLength =
        previousStep.pathLength + distance(previousStep.position, current.position);
    current.cumulativeGate = previousStep.cumulativeGate - std::log(emissions.blank(i) + 1e-3F);
    current.logGate = std::log(1 - emissions.blank(i) + 1e-5F);
    current.straightness = computeStraightness(1);
    current.wideStraightness = computeStraightness(3);
    current.cumulativeBend = previousStep.cumulativeBend + 1 - current.straightness;
  }

  meanLogSpeed_ = computeLogSpeed(stepFeatures_.back().pathLength, stepFeatures_.back().timeMs);
  meanSpeedChange_ = 0;
  for (int i = 0; i < stepCount; ++i) {
    const StepFeatures& from = stepFeatures_[clampStep(i - 1)];
    const StepFeatures& to = stepFeatures_[clampStep(i + 1)];
    stepFeatures_[i].relativeSpeed =
        computeLogSpeed(to.pathLength - from.pathLength, to.timeMs - from.timeMs) - meanLogSpeed_;
    meanSpeedChange_ += std::abs(stepFeatures_[i].relativeSpeed - from.relativeSpeed) /
                        static_cast<float>(stepCount);
  }
  for (int i = 0; i < stepCount; ++i) {
    stepFeatures_[i].localMinSpeed =
        std::min({stepFeatures_[clampStep(i - 1)].relativeSpeed, stepFeatures_[i].relativeSpeed,
                  stepFeatures_[clampStep(i + 1)].relativeSpeed});
    measureDwell(i);
  }
}

void RankerFeatureExtractor::measureDwell(std::size_t step) {
  StepFeatures& current = stepFeatures_[step];
  const auto isWithinRadius = [&](std::size_t i) {
    return distance(stepFeatures_[i].position, current.position) < kDwellWindowRadius;
  };
  std::size_t first = step;
  std::size_t last = step;
  while (first > 0 && isWithinRadius(first - 1)) --first;
  while (last + 1 < stepFeatures_.size() && isWithinRadius(last + 1)) ++last;
  current.dwellTime =
      std::log((stepFeatures_[last].timeMs - stepFeatures_[first].timeMs + 20) / 150);
  current.dwellPathLength = stepFeatures_[last].pathLength - stepFeatures_[first].pathLength;
  float turning = 0;
  for (std::size_t i = first + 1; i < last; ++i) {
    turning += cross(toUnitVector(stepFeatures_[i].position - stepFeatures_[i - 1].position, 0.1F),
                     toUnitVector(stepFeatures_[i + 1].position - stepFeatures_[i].position, 0.1F));
  }
  current.dwellTurning = std::abs(turning);
}

RankerFeatureExtractor::SegmentFeatures RankerFeatureExtractor::measureSegment(int first, int last,
                                                                               Vec2 from,
                                                                               Vec2 to) const {
  SegmentFeatures segment{.excessLength = stepFeatures_[last].pathLength -
                                          stepFeatures_[first].pathLength - distance(from, to),
                          .minSpeed = 1};
  for (int i = first + 1; i < last; ++i) {
    const float deviation = distanceToSegment(stepFeatures_[i].position, from, to);
    segment.maxDeviation = std::max(segment.maxDeviation, deviation);
    segment.meanSquareDeviation += deviation * deviation / static_cast<float>(last - first);
    const float distanceFromEnds =
        std::min(stepFeatures_[i].pathLength - stepFeatures_[first].pathLength,
                 stepFeatures_[last].pathLength - stepFeatures_[i].pathLength);
    if (distanceFromEnds > kDwellWindowRadius)
      segment.minSpeed = std::min(segment.minSpeed, stepFeatures_[i].relativeSpeed);
  }
  return segment;
}

RankerFeatureExtractor::WordFeatures RankerFeatureExtractor::measureWord(
    std::span<const KeyAlignment> alignments) const {
  const float inverseKeyCount = 1 / static_cast<float>(alignments.size());
  WordFeatures wordFeatures;
  for (std::size_t i = 0; i < alignments.size(); ++i) {
    wordFeatures.meanTarget += keyTargets_[i] * inverseKeyCount;
    wordFeatures.meanError += touchErrors_[i] * inverseKeyCount;
    wordFeatures.meanErrorLength += length(touchErrors_[i]) * inverseKeyCount;
    wordFeatures.meanDwellTime += stepFeatures_[alignments[i].step].dwellTime * inverseKeyCount;
  }
  float sumOfSquares = kScaleRegularization;
  for (std::size_t i = 0; i < alignments.size(); ++i) {
    const Vec2 fromCentroid = keyTargets_[i] - wordFeatures.meanTarget;
    wordFeatures.scaleError += dot(touchErrors_[i], fromCentroid);
    sumOfSquares += dot(fromCentroid, fromCentroid);
  }
  wordFeatures.scaleError /= sumOfSquares;
  return wordFeatures;
}

RankerFeatures RankerFeatureExtractor::extractKeyFeatures(std::span<const KeyAlignment> alignments,
                                                          std::size_t index,
                                                          const WordFeatures& wordFeatures,
                                                          const Emissions& symbolEmissions) const {
  const KeyAlignment& alignment = alignments[index];
  const bool isFirst = index == 0;
  const bool isLast = index + 1 == alignments.size();
  const std::size_t previous = isFirst ? index : index - 1;
  const std::size_t next = isLast ? index : index + 1;
  const int fromStep = isFirst ? 0 : alignments[previous].step;
  const int toStep = isLast ? static_cast<int>(stepFeatures_.size()) - 1 : alignments[next].step;
  const StepFeatures& current = stepFeatures_[alignment.step];
  const StepFeatures& from = stepFeatures_[fromStep];
  const StepFeatures& to = stepFeatures_[toStep];

  const Vec2 target = keyTargets_[index];
  const Vec2 error = touchErrors_[index];
  const Vec2 incoming = target - keyTargets_[previous];
  const Vec2 outgoing = keyTargets_[next] - target;
  const Vec2 errorChange = error - touchErrors_[previous];
  const Vec2 residualError =
      error - wordFeatures.meanError - (target - wordFeatures.meanTarget) * wordFeatures.scaleError;
  const Vec2 edgeDirection{2 * target.x * pitch_.x - 1, 2 * target.y * pitch_.y - 1};
  const SegmentFeatures segment =
      measureSegment(fromStep, alignment.step, keyTargets_[previous], target);
  float minSquaredDistance = std::numeric_limits<float>::infinity();
  for (int step = fromStep; step <= toStep; ++step) {
    minSquaredDistance = std::min(minSquaredDistance, dot(stepFeatures_[step].position - target,
                                                          stepFeatures_[step].position - target));
  }
  // The path's endpoints are compared with the first and last keys, whichever steps those are
  // aligned to.
  const Vec2 endpointError = isLast    ? to.position - target
                             : isFirst ? from.position - target
                                       : Vec2{};
  // The word has no letter between these two steps, so a high gate or a turn there counts against
  // it.
  const int approachStep = std::max(alignment.step - 2, fromStep);
  const StepFeatures& gapEnd = stepFeatures_[approachStep];
  const StepFeatures& gapStart = stepFeatures_[std::min(fromStep + 1, approachStep)];
  const float inverseKeyCount = 1 / static_cast<float>(alignments.size());

  // clang-format off
  return {
      // The key's position in the word, and the encoder's output at its step.
      isFirst ? 1.0F : 0.0F, isLast ? 1.0F : 0.0F, alignment.isDoubled ? 1.0F : 0.0F, current.logGate,
      softClip(std::log(symbolEmissions.row(alignment.step)[alignment.symbol]) - current.logGate, 8),
      // The touch error.
      softClip(error.x, 3), softClip(error.y, 3), softClip(length(error), 3),
      softClip(std::sqrt(minSquaredDistance), 3), softClip(dot(error, toUnitVector(incoming)), 3),
      softClip(dot(error, toUnitVector(outgoing)), 3),
      softClip(std::abs(cross(error, toUnitVector(incoming + outgoing))), 3),
      softClip(endpointError.x, 3), softClip(endpointError.y, 3),
      softClip(length(endpointError), 3),
      softClip(dot(endpointError, toUnitVector(isLast ? incoming : outgoing)), 3),
      softClip(std::abs(errorChange.x), 3), softClip(std::abs(errorChange.y), 3),
      softClip(error.x - wordFeatures.meanError.x, 3),
      softClip(error.y - wordFeatures.meanError.y, 3),
      // The corner in the word's ideal path, and the corner in the swipe.
      dot(toUnitVector(incoming), toUnitVector(outgoing)), softClip(length(incoming), 3),
      softClip(length(outgoing), 3),
      softClip(distanceToSegment(target, keyTargets_[previous], keyTargets_[next]), 1),
      current.straightness, current.wideStraightness,
      dot(toUnitVector(incoming), toUnitVector(current.position - from.position, 0.1F)),
      // Slowing, dwelling and looping.
      current.relativeSpeed, current.localMinSpeed, current.dwellTime,
      current.dwellTime - wordFeatures.meanDwellTime, softClip(current.dwellPathLength, 4),
      softClip(current.dwellTurning, 6),
      // The segments from the previous key and to the next key.
      softClip(segment.excessLength, 3), softClip(segment.maxDeviation, 3),
      softClip(segment.meanSquareDeviation, 1), segment.minSpeed,
      softClip(gapEnd.cumulativeGate - gapStart.cumulativeGate, 3),
      softClip(gapEnd.cumulativeBend - gapStart.cumulativeBend, 3),
      softClip((current.timeMs - from.timeMs) / 200, 3),
      softClip((to.timeMs - current.timeMs) / 200, 3),
      softClip(to.pathLength - current.pathLength - length(outgoing), 3),
      // Properties of the whole swipe.
      meanLogSpeed_, meanSpeedChange_, softClip(wordFeatures.meanErrorLength, 2), inverseKeyCount,
      softClip(stepFeatures_.back().timeMs * inverseKeyCount / 200, 3),
      softClip(stepFeatures_.back().pathLength, 20),
      // Correlation of the error with the word's shape, the adjacent keys and the keyboard's edges.
      softClip(5 * wordFeatures.scaleError, 2), softClip(length(residualError), 3),
      softClip(dot(error, touchErrors_[previous]), 1), softClip(dot(error, touchErrors_[next]), 1),
      from.logGate, from.localMinSpeed, softClip(error.x * edgeDirection.x, 3),
      softClip(error.y * edgeDirection.y, 3)};
  // clang-format on
}

std::span<const RankerFeatures> RankerFeatureExtractor::extractFeatures(
    std::span<const KeyAlignment> alignments, const Emissions& symbolEmissions,
    const KeyMap& keys) {
  keyTargets_.clear();
  touchErrors_.clear();
  for (const KeyAlignment& alignment : alignments) {
    const Vec2 fingerPosition = stepFeatures_[alignment.step].position;
    keyTargets_.push_back(findNearestKeyTarget(alignment.symbol, fingerPosition, keys));
    touchErrors_.push_back(fingerPosition - keyTargets_.back());
  }
  const WordFeatures wordFeatures = measureWord(alignments);
  features_.clear();
  for (std::size_t i = 0; i < alignments.size(); ++i) {
    features_.push_back(extractKeyFeatures(alignments, i, wordFeatures, symbolEmissions));
  }
  return features_;
}

}  // namespace anyswipe
