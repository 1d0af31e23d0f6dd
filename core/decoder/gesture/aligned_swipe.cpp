#include "core/decoder/gesture/aligned_swipe.h"

#include <limits>
#include <utility>

namespace anyswipe {
namespace {

float square(float value) { return value * value; }

/// Returns a sample index for each waypoint, in non-decreasing order. Dynamic programming minimizes
/// the squared distances of those samples from their waypoints, and of the other samples from the
/// segments between waypoints.
std::vector<std::size_t> alignSamplesToKeys(const Stroke& stroke, const KeyPath& keyPath) {
  const std::size_t sampleCount = stroke.size();
  std::vector<float> cost(sampleCount, std::numeric_limits<float>::infinity());
  std::vector<std::size_t> backPointers(keyPath.size() * sampleCount);
  cost[0] = 0;
  for (std::size_t k = 1; k < keyPath.size(); ++k) {
    float runningCost = cost[0];
    std::size_t departureIndex = 0;
    for (std::size_t i = 0; i < sampleCount; ++i) {
      const Vec2 position = stroke[i].position;
      if (i > 0) {
        runningCost +=
            distance(position, stroke[i - 1].position) *
            square(distanceToSegment(position, keyPath[k - 1].position, keyPath[k].position));
      }
      if (cost[i] < runningCost) std::tie(runningCost, departureIndex) = std::pair(cost[i], i);
      backPointers[k * sampleCount + i] = departureIndex;
      cost[i] = runningCost + 2 * square(distance(position, keyPath[k].position));
    }
  }
  std::vector<std::size_t> sampleIndices(keyPath.size(), sampleCount - 1);
  for (std::size_t k = keyPath.size() - 1; k > 0; --k)
    sampleIndices[k - 1] = backPointers[k * sampleCount + sampleIndices[k]];
  return sampleIndices;
}

}  // namespace

AlignedSwipe::AlignedSwipe(Stroke stroke, KeyPath keyPath)
    : stroke_(std::move(stroke)),
      keyPath_(std::move(keyPath)),
      keySampleIndices_(alignSamplesToKeys(stroke_, keyPath_)) {}

float AlignedSwipe::computeMaxDeviation() const {
  float maxDeviation = distance(stroke_.front().position, keyPath_.front().position);
  for (std::size_t k = 1; k < keyPath_.size(); ++k) {
    maxDeviation = std::max(maxDeviation,
                            distance(stroke_[keySampleIndices_[k]].position, keyPath_[k].position));
    for (std::size_t i = keySampleIndices_[k - 1]; i < keySampleIndices_[k]; ++i) {
      maxDeviation = std::max(
          maxDeviation,
          distanceToSegment(stroke_[i].position, keyPath_[k - 1].position, keyPath_[k].position));
    }
  }
  return maxDeviation;
}

Vec2 AlignedSwipe::computeMeanTouchError() const {
  Vec2 total = stroke_.front().position - keyPath_.front().position;
  for (std::size_t k = 1; k < keyPath_.size(); ++k)
    total += stroke_[keySampleIndices_[k]].position - keyPath_[k].position;
  return total * (1 / static_cast<float>(keyPath_.size()));
}

}  // namespace anyswipe
