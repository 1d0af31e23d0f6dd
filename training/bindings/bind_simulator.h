#pragma once

#include <pybind11/pybind11.h>

namespace anyswipe {

/// Adds the function that converts a recorded swipe to training examples of the swipe simulator.
void bindSimulator(pybind11::module_& module);

}  // namespace anyswipe
