// Heuristics that detect scripted swipes. None of them depends on whether a swipe decodes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// The timestamp that the most points share, if at least three do. On iOS, a second finger that
/// rests on the screen can freeze the events' timeStamp at the time of its own last move.
std::optional<double> findFrozenTime(std::span<const Point> points);

/// Whether the path was drawn far faster than any hand moves, or its clock runs backwards. Points
/// with a frozen timestamp are evidence of neither.
bool isImpossible(std::span<const Point> points, const Layout& layout);

/// Returns a hash of the path's shape that is invariant to position and timing, or nullopt for a
/// short path.
std::optional<std::int64_t> computeFingerprint(std::span<const Point> points);

}  // namespace anyswipe
