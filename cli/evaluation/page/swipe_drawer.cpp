#include "cli/evaluation/page/swipe_drawer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/layout/key_path.h"
#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

/// In SVG user units. It is large enough for coordinates to be rounded to integers.
constexpr float kKeyboardWidth = 1000;
constexpr float kDrawingMargin = 14;

Vec2 computeKeyboardSize(const Layout& layout) {
  // A drawing with a more extreme ratio would not fit the page's grid.
  return {kKeyboardWidth, kKeyboardWidth / std::clamp(layout.getAspectRatio(), 0.5F, 10.0F)};
}

Vec2 toUserUnits(Vec2 normalized, const Layout& layout) {
  const Vec2 size = computeKeyboardSize(layout);
  return {normalized.x * size.x, normalized.y * size.y};
}

std::string formatCoordinate(float value) { return std::to_string(std::lround(value)); }

std::string formatPoint(Vec2 point) {
  return formatCoordinate(point.x) + ' ' + formatCoordinate(point.y);
}

/// Each dot is a segment of zero length, which a round line cap makes visible.
Html drawPolyline(std::string_view className, std::span<const Vec2> points, std::size_t dotCount) {
  std::string line;
  std::string dots;
  for (std::size_t i = 0; i < points.size(); ++i) {
    line += (i == 0 ? 'M' : 'L') + formatPoint(points[i]);
    if (i < dotCount) dots += fmt::format("M{}h0", formatPoint(points[i]));
  }
  return Html::render("polyline", {{"class", className}, {"line", line}, {"dots", dots}});
}

Html drawWordPath(std::string_view className, std::string_view word, const Layout& layout) {
  const std::optional<KeyPath> keyPath = computeWordKeyPath(word, layout, nativeUnicode());
  if (!keyPath) return {};
  std::vector<Vec2> points;
  points.reserve(keyPath->size());
  for (const Waypoint& waypoint : *keyPath)
    points.push_back(toUserUnits(layout.fromPitches(waypoint.position), layout));
  return drawPolyline(className, points, points.size());
}

}  // namespace

Html SwipeDrawer::drawMiss(const DrawnMiss& miss) {
  const Layout& layout = *miss.layout;
  const Vec2 keyboardSize = computeKeyboardSize(layout);
  // The view includes any part of the swipe that leaves the keyboard.
  Vec2 min;
  Vec2 max = keyboardSize;
  std::vector<Vec2> swipe;
  swipe.reserve(miss.swipe.size());
  for (const Vec2 position : miss.swipe) {
    const Vec2 point = swipe.emplace_back(toUserUnits(layout.fromPitches(position), layout));
    min = {std::min(min.x, point.x), std::min(min.y, point.y)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y)};
  }
  const Vec2 margin{kDrawingMargin, kDrawingMargin};
  const Vec2 size = keyboardSize + margin * 2;
  return Html::render(
      "drawing",
      {{"width", formatCoordinate(size.x)},
       {"height", formatCoordinate(size.y)},
       {"viewBox", formatPoint(min - margin) + ' ' + formatPoint(max - min + margin * 2)},
       {"keyboardId", defineKeyboard(layout)},
       {"intendedWord", miss.intendedWord},
       {"decodedWord", miss.decodedWord},
       {"intendedPath", drawWordPath("intended", miss.intendedToken, layout)},
       {"decodedPath", drawWordPath("decoded", miss.decodedToken, layout)},
       {"swipe", drawPolyline("swipe", swipe, 1)}});
}

const std::string& SwipeDrawer::defineKeyboard(const Layout& layout) {
  const auto [entry, isNew] =
      keyboardIds_.try_emplace(&layout, fmt::format("keyboard-{}", keyboardIds_.size()));
  if (!isNew) return entry->second;

  const Vec2 pitch = toUserUnits(layout.pitch(), layout);
  const float keySize = std::min(pitch.x, pitch.y);
  Html keys;
  Html labels;
  for (const Key& key : layout.keys()) {
    const Vec2 center = toUserUnits(key.rect.center, layout);
    Vec2 halfSize = toUserUnits(key.rect.halfSize, layout);
    const float inset = std::min({0.04F * keySize, halfSize.x / 2, halfSize.y / 2});
    halfSize = halfSize - Vec2{inset, inset};
    const Vec2 corner = center - halfSize;
    keys += Html::render("key", {{"x", formatCoordinate(corner.x)},
                                 {"y", formatCoordinate(corner.y)},
                                 {"width", formatCoordinate(2 * halfSize.x)},
                                 {"height", formatCoordinate(2 * halfSize.y)}});
    // Paths pass through the center, so the label is near the top of the key.
    labels += Html::render("key-label", {{"x", formatCoordinate(center.x)},
                                         {"y", formatCoordinate(corner.y + 0.42F * keySize)},
                                         {"letter", toUtf8(key.letters.substr(0, 1))}});
  }
  keyboardDefinitions_ += Html::render("keyboard", {{"id", entry->second},
                                                    {"fontSize", formatCoordinate(0.42F * keySize)},
                                                    {"keys", keys},
                                                    {"labels", labels}});
  return entry->second;
}

}  // namespace anyswipe::cli
