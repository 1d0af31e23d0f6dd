#pragma once

#include <pybind11/numpy.h>

#include <span>
#include <vector>

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

template <typename T>
using Array = pybind11::array_t<T, pybind11::array::c_style | pybind11::array::forcecast>;

/// Copies `values` into a row-major 2-D NumPy array with `columnCount` columns.
template <typename T>
Array<T> toMatrix(const std::vector<T>& values, pybind11::ssize_t columnCount) {
  return Array<T>({std::ssize(values) / columnCount, columnCount}, values.data());
}

inline Array<double> toMatrix(const std::vector<Point>& points) {
  return Array<double>({std::ssize(points), pybind11::ssize_t{3}},
                       reinterpret_cast<const double*>(points.data()));
}

/// Views an array with the columns x, y and t as points, without copying.
inline std::span<const Point> toPointSpan(const Array<double>& array) {
  return {reinterpret_cast<const Point*>(array.data()), static_cast<std::size_t>(array.size() / 3)};
}

}  // namespace anyswipe
