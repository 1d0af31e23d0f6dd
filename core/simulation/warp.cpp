#include "core/simulation/warp.h"

#include <utility>

#include "core/decoder/gesture/resample.h"

namespace anyswipe {
namespace {

Vec2 multiplyElementwise(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
Vec2 divideElementwise(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
float square(float value) { return value * value; }

/// The local axes at a waypoint, in screen space: along the path, and toward the inside of its
/// turn.
struct CornerFrame {
  Vec2 forward;
  Vec2 inward;
};

CornerFrame computeCornerFrame(const KeyPath& keyPath, std::size_t k, Vec2 keySize) {
  const auto getSegmentDirection = [&](std::size_t to) {
    to = std::clamp<std::size_t>(to, 1, keyPath.size() - 1);
    return toUnitVector(
        multiplyElementwise(keyPath[to].position - keyPath[to - 1].position, keySize));
  };
  const Vec2 incoming = getSegmentDirection(k);
  const Vec2 outgoing = getSegmentDirection(k + 1);
  const float side = cross(incoming, outgoing) < 0 ? -1 : 1;
  if (dot(incoming, outgoing) > 0)
    return {toUnitVector(incoming + outgoing),
            perpendicular(toUnitVector(incoming + outgoing)) * side};
  return {perpendicular(toUnitVector(outgoing - incoming)) * -side,
          toUnitVector(outgoing - incoming)};
}

float getSegmentLength(const KeyPath& keyPath, std::size_t to) {
  return distance(keyPath[to].position, keyPath[to - 1].position);
}

float computeTurnCosine(const KeyPath& keyPath, std::size_t k) {
  return dot(toUnitVector(keyPath[k].position - keyPath[k - 1].position),
             toUnitVector(keyPath[k + 1].position - keyPath[k].position));
}

}  // namespace

SwipeWarper::SwipeWarper(Stroke stroke, KeyPath keyPath, Vec2 keySize)
    : AlignedSwipe(std::move(stroke), std::move(keyPath)), keySize_(keySize) {}

float SwipeWarper::computeDissimilarity(const KeyPath& target) const {
  float dissimilarity = 0;
  for (std::size_t k = 1; k < keyPath_.size(); ++k) {
    dissimilarity += 0.5F * square(std::log((getSegmentLength(keyPath_, k) + 0.1F) /
                                            (getSegmentLength(target, k) + 0.1F)));
    if (k + 1 < keyPath_.size())
      dissimilarity += square(computeTurnCosine(keyPath_, k) - computeTurnCosine(target, k));
  }
  return dissimilarity;
}

Stroke SwipeWarper::warpOnto(const KeyPath& target, Vec2 targetKeySize) const {
  Stroke warped = stroke_;
  if (keyPath_.size() == 1) {
    for (Sample& sample : warped) sample.position += target[0].position - keyPath_[0].position;
    return warped;
  }
  // Touch error grows with key size, but less than proportionally.
  const float errorScale =
      std::pow(targetKeySize.x * targetKeySize.y / (keySize_.x * keySize_.y), 0.35F);

  for (std::size_t k = 1; k < keyPath_.size(); ++k) {
    const auto makeOffsetTransform = [&](std::size_t corner) {
      return [from = computeCornerFrame(keyPath_, corner, keySize_),
              to = computeCornerFrame(target, corner, targetKeySize)](Vec2 offset) {
        return to.forward * dot(offset, from.forward) + to.inward * dot(offset, from.inward);
      };
    };
    const auto transformAtStart = makeOffsetTransform(k - 1);
    const auto transformAtEnd = makeOffsetTransform(k);
    const std::size_t firstSampleIndex = keySampleIndices_[k - 1];
    const float segmentArcLength = measureStroke(
        std::span(stroke_).subspan(firstSampleIndex, keySampleIndices_[k] - firstSampleIndex + 1),
        kByLength);
    const float durationScale = std::pow(
        (getSegmentLength(target, k) + 0.1F) / (getSegmentLength(keyPath_, k) + 0.1F), 0.4F);

    float traveledLength = 0;
    for (std::size_t i = k == 1 ? 0 : firstSampleIndex + 1; i <= keySampleIndices_[k]; ++i) {
      const float stepLength =
          i > firstSampleIndex ? distance(stroke_[i].position, stroke_[i - 1].position) : 0;
      traveledLength += stepLength;
      const float fraction = traveledLength / (segmentArcLength + 1e-6F);
      const Vec2 offset = multiplyElementwise(
          stroke_[i].position - lerp(keyPath_[k - 1].position, keyPath_[k].position, fraction),
          keySize_);
      const Vec2 targetOffset =
          lerp(transformAtStart(offset), transformAtEnd(offset), fraction) * errorScale;
      warped[i].position = lerp(target[k - 1].position, target[k].position, fraction) +
                           divideElementwise(targetOffset, targetKeySize);
      if (i == 0) continue;
      const float elapsedMs = stroke_[i].timeMs - stroke_[i - 1].timeMs;
      const bool isMoving = stepLength > 0.003F * elapsedMs;
      warped[i].timeMs = warped[i - 1].timeMs + elapsedMs * (isMoving ? durationScale : 1);
    }
  }
  return warped;
}

Vec2 estimateKeySize(const Layout& layout) {
  const Vec2 pitch = layout.pitch() * 10;
  if (const auto aspect = layout.info().aspect) return {pitch.x, pitch.y / *aspect};
  return {pitch.x, 1.55F * pitch.x};
}

}  // namespace anyswipe
