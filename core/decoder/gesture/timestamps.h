#pragma once

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// Replaces the timestamps that reflect the device rather than the finger: those of events that
/// were delivered in a batch or read from a coarse clock, a stall during a movement, and a clock
/// that is absent or in another unit. Also removes the samples that repeat a position, except a
/// last one that ends a dwell. Returns the fraction of the samples that were in a batch.
float repairTimestamps(Stroke& stroke);

}  // namespace anyswipe
