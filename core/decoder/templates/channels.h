#pragma once

#include <array>

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// The distances between a swipe and a template in each of SHARK²'s channels.
struct ChannelDistances {
  /// The mean distance between corresponding points, in key pitches.
  float location = 0;
  /// Like `location`, but with weights that increase from the middle of the path toward its ends.
  float locationAtEnds = 0;
  /// Whether every point of each path is within the tunnel radius of some point of the other path.
  bool isInTunnel = false;
  /// The mean distance after both paths are centered and scaled to a unit bounding box.
  float shape = 0;
  /// The distances between the first points and between the last points, in key pitches.
  float start = 0;
  float end = 0;
};

/// A swipe or a template, resampled to a fixed number of equidistant points.
class ResampledPath {
 public:
  explicit ResampledPath(const Stroke& stroke);

  [[nodiscard]] ChannelDistances computeDistances(const ResampledPath& other) const;

 private:
  static constexpr std::size_t kPointCount = 48;

  std::array<Vec2, kPointCount> points_;
  std::array<Vec2, kPointCount> normalizedPoints_;
};

}  // namespace anyswipe
