#include "core/corpus/distance.h"

#include <array>
#include <limits>
#include <utility>

#include "core/corpus/evaluation/matching.h"
#include "core/decoder/gesture/resample.h"
#include "core/layout/key_path.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr std::size_t kDtwPointCount = 64;
/// Bounds the work per swipe on a layout that repeats one letter on hundreds of keys.
constexpr int kMaxAlternativeKeyCount = 64;

}  // namespace

std::optional<KeyPath> computeTokenKeyPath(std::string_view token, const Layout& layout,
                                           const Unicode& unicode, std::string_view language) {
  return computeWordKeyPath(toUtf8(normalizeToken(token, unicode, language)), layout, unicode);
}

Stroke toPolyline(const KeyPath& keyPath) {
  Stroke polyline;
  polyline.reserve(keyPath.size());
  for (const Waypoint& waypoint : keyPath) polyline.push_back({waypoint.position, 0});
  return polyline;
}

double computeDtwDistance(const Stroke& a, const Stroke& b) {
  std::array<Sample, kDtwPointCount> first;
  std::array<Sample, kDtwPointCount> second;
  resampleStroke(a, kByLength, first);
  resampleStroke(b, kByLength, second);

  // A diagonal step has twice the weight, so that every warping path has the same total weight.
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  std::array<float, kDtwPointCount> row{};
  row.fill(kInfinity);
  for (std::size_t i = 0; i < kDtwPointCount; ++i) {
    float diagonal = i == 0 ? 0 : kInfinity;
    float left = kInfinity;
    for (std::size_t j = 0; j < kDtwPointCount; ++j) {
      const float currentDistance = distance(first[i].position, second[j].position);
      left = std::min(diagonal + 2 * currentDistance, std::min(left, row[j]) + currentDistance);
      diagonal = std::exchange(row[j], left);
    }
  }
  return 100 * static_cast<double>(row.back()) / (2 * kDtwPointCount);
}

double computeSwipeDistance(std::span<const Point> points, std::string_view token,
                            const Layout& layout, const Unicode& unicode,
                            std::string_view language) {
  const Stroke stroke = toStroke(points, layout);
  std::optional<KeyPath> keyPath = computeTokenKeyPath(token, layout, unicode, language);
  if (!keyPath) return kUnscoredDistance;
  double minDistance = computeDtwDistance(stroke, toPolyline(*keyPath));

  // If a letter has several keys, the donor may have used any of them, so greedily choose the key
  // that minimizes the distance at each waypoint.
  int triedCount = 0;
  for (Waypoint& waypoint : *keyPath) {
    const char32_t letter = layout.keys()[waypoint.keyIndex].letters.front();
    for (int key = 0; key < std::ssize(layout.keys()) && triedCount < kMaxAlternativeKeyCount;
         ++key) {
      const char32_t label = layout.keys()[key].letters.front();
      if (key == waypoint.keyIndex || label != letter) continue;
      ++triedCount;
      const Waypoint previousWaypoint =
          std::exchange(waypoint, {key, layout.toPitches(layout.keys()[key].rect.center)});
      const double currentDistance = computeDtwDistance(stroke, toPolyline(*keyPath));
      if (currentDistance >= minDistance) waypoint = previousWaypoint;
      minDistance = std::min(minDistance, currentDistance);
    }
  }
  return std::round(minDistance * 100) / 100;
}

}  // namespace anyswipe
