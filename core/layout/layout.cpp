#include "core/layout/layout.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr float kMinHalfSize = 1e-4F;
/// A key's height divided by its width on a phone.
constexpr float kKeyHeightToWidthRatio = 1.39F;
/// As a fraction of the keyboard's width.
constexpr float kMaxRowHeight = 0.139F;

void validateRect(const KeyRect& rect, const std::string& errorContext) {
  const auto isInRange = [](float value, float min) { return value >= min && value <= 1; };
  if (!isInRange(rect.center.x, 0) || !isInRange(rect.center.y, 0)) {
    throw Error(errorContext +
                " is off the board: cx and cy are fractions from 0 to 1, not pixels");
  }
  if (!isInRange(rect.halfSize.x, kMinHalfSize) || !isInRange(rect.halfSize.y, kMinHalfSize)) {
    throw Error(errorContext +
                " has no usable size: rx and ry are half sizes, above 0 and at most 1");
  }
}

float computeMedian(std::vector<float> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Returns the median distance between adjacent keys on each axis, which is at least half the
/// median key size.
Vec2 measurePitch(std::span<const Key> keys) {
  std::vector<float> widths;
  std::vector<float> heights;
  for (const Key& key : keys) {
    widths.push_back(2 * key.rect.halfSize.x);
    heights.push_back(2 * key.rect.halfSize.y);
  }
  const Vec2 size{computeMedian(widths), computeMedian(heights)};

  // A neighbor counts only for the axis on which its offset, in key sizes, is larger.
  const auto measureSpacing = [&](float Vec2::* axis, float Vec2::* otherAxis) {
    std::vector<float> distances;
    for (const Key& key : keys) {
      float minDistance = std::numeric_limits<float>::infinity();
      for (const Key& other : keys) {
        const Vec2 offset = other.rect.center - key.rect.center;
        const float axisDistance = std::abs(offset.*axis) / size.*axis;
        if (axisDistance > std::abs(offset.*otherAxis) / size.*otherAxis)
          minDistance = std::min(minDistance, axisDistance);
      }
      if (std::isfinite(minDistance)) distances.push_back(minDistance);
    }
    return size.*axis * (distances.empty() ? 1 : std::max(computeMedian(distances), 0.5F));
  };
  return {measureSpacing(&Vec2::x, &Vec2::y), measureSpacing(&Vec2::y, &Vec2::x)};
}

}  // namespace

Layout::Layout(std::vector<Key> keys, LayoutInfo info)
    : keys_(std::move(keys)), info_(std::move(info)) {
  if (keys_.empty()) throw Error("the layout has no keys");
  if (keys_.size() + info_.functionKeys.size() > limits::kMaxLayoutKeyCount) {
    throw Error(
        formatCompact("the layout has more keys than the limit of {}", limits::kMaxLayoutKeyCount));
  }
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    const Key& key = keys_[i];
    if (key.letters.empty()) throw Error(formatCompact("key {} has no letter", i + 1));
    validateRect(key.rect,
                 formatCompact("key {} (\"{}\")", i + 1, toUtf8(key.letters.substr(0, 1))));
  }
  for (std::size_t i = 0; i < info_.functionKeys.size(); ++i) {
    const FunctionKey& key = info_.functionKeys[i];
    validateRect(key.rect, formatCompact("function key {} (\"{}\")", i + 1, key.action));
  }
  pitch_ = measurePitch(keys_);
}

float Layout::getAspectRatio() const {
  return info_.aspect.value_or(pitch_.y /
                               std::min(kKeyHeightToWidthRatio * pitch_.x, kMaxRowHeight));
}

}  // namespace anyswipe
