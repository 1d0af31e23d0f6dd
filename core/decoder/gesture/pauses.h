#pragma once

#include <span>

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// Removes long pauses from `stroke`, together with the finger's tremor during them. A dwell of up
/// to 900 ms indicates a letter and is retained, limited to 320 ms. A longer one is treated as
/// hesitation and removed.
Stroke removePauses(std::span<const Sample> stroke);

}  // namespace anyswipe
