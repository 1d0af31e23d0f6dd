#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/decoder/gesture/swipe.h"

namespace anyswipe::collector {

/// Lossless: unpackPoints restores every bit.
std::string packPoints(std::span<const Point> points);
/// Throws a DatabaseError if `bytes` are corrupt.
std::vector<Point> unpackPoints(std::string_view bytes);

}  // namespace anyswipe::collector
