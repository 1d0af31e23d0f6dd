#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/decoder/gesture/swipe.h"
#include "core/layout/key_path.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// The `distance` of a row whose word cannot be spelled on its layout.
inline constexpr double kUnscoredDistance = 100'000;
/// Above this distance, the donation page offers a retry.
inline constexpr double kOutlierDistance = 100;

/// Returns the key path of a prompt's `token`, which may have capitals and punctuation. `language`
/// selects the case folding rules.
std::optional<KeyPath> computeTokenKeyPath(std::string_view token, const Layout& layout,
                                           const Unicode& unicode, std::string_view language = {});
Stroke toPolyline(const KeyPath& keyPath);

/// Returns the mean distance between `a` and `b` under dynamic time warping (DTW), in hundredths of
/// a key pitch.
double computeDtwDistance(const Stroke& a, const Stroke& b);

/// Returns the DTW distance between `points` and the polyline through the keys of `token`. It is
/// purely geometric and independent of any decoder. Throws an Error if toStroke rejects `points`.
double computeSwipeDistance(std::span<const Point> points, std::string_view token,
                            const Layout& layout, const Unicode& unicode,
                            std::string_view language = {});

}  // namespace anyswipe
