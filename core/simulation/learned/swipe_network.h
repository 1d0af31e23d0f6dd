// Runs the mixture density network that training/anyswipe_training/simulator/network.py defines.
// Its weights, models/simulator.weights, are compiled in.
#pragma once

#include <array>

#include "core/simulation/learned/swipe_state.h"

namespace anyswipe {

/// The number of user styles in the weights. Each was fitted to one real user.
inline constexpr std::size_t kUserStyleCount = 512;
inline constexpr std::size_t kMoveComponentCount = 9;

/// The distribution of the next event: an advance, or a move from a mixture of Gaussians in the
/// coordinates of SwipeState::encode().
struct EventDistribution {
  using PerComponent = std::array<float, kMoveComponentCount>;

  float advanceLogit;
  PerComponent moveLogits;
  PerComponent meanX;
  PerComponent meanY;
  PerComponent logScaleX;
  PerComponent logScaleY;
  /// The slope of the mean of y over the deviation of x.
  PerComponent shear;
};

/// `styleIndex` must be less than kUserStyleCount.
EventDistribution predictEvent(const SwipeFeatures& features, std::size_t styleIndex);

}  // namespace anyswipe
