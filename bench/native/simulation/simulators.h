// The swipe simulators that the benchmark compares.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/simulation/simulate.h"

namespace anyswipe::bench {

struct Simulator {
  std::string name;
  std::function<Stroke(const KeyPath&, const Layout&, double wordProbability, Random&)> simulate;
};

/// Returns the simulator of the layout score. `adjustStyle` may change each swipe's style.
Simulator makeMinimumJerkSimulator(
    std::function<void(SwipeStyle&, const Layout&)> adjustStyle = {});

/// Returns the simulator of the layout score, the learned one, and one that warps the training
/// swipes of `dataDirectory`.
std::vector<Simulator> makeAllSimulators(const std::filesystem::path& dataDirectory);

}  // namespace anyswipe::bench
