// Parses JSON with each "data" array stored as points, outside the tree. Building a JSON object for
// each point would take most of the server's time.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// Twice the value count of the largest valid upload.
inline constexpr std::size_t kMaxUploadValueCount = 100'000;

/// The points of one "data" array. They end with the first point that lacks a numeric x, y or t
/// (stored as NaN), or with the first point past `limits::kMaxSwipePointCount`.
using PointList = std::vector<Point>;

struct JsonWithPoints {
  /// Each "data" array is replaced by its index in `pointLists`. No other "data" member is a
  /// number.
  Json root;
  std::vector<PointList> pointLists;
};

/// An Error's message starts with `errorContext`. `maxValueCount` limits the values other than
/// points, which bounds memory: a value can be thirty times larger in the tree than in the text.
JsonWithPoints parseJsonWithPoints(std::string_view text, std::string_view errorContext,
                                   std::size_t maxValueCount = kMaxUploadValueCount);

Json pointsToJson(std::span<const Point> points);

}  // namespace anyswipe
