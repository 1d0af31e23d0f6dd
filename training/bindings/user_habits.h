#pragma once

#include "core/decoder/gesture/swipe.h"
#include "core/layout/key_path.h"
#include "core/simulation/random.h"

namespace anyswipe {

/// Returns the points at which a loose finger aims instead of the keys: it turns before each
/// corner, stops early, and drifts. At `looseness` 1, a sharp corner is missed by about 0.6 key
/// pitches.
KeyPath loosenKeyPath(const KeyPath& keyPath, float looseness, Random& random);

/// Inserts a small loop where `stroke` is nearest to each doubled key of `keyPath`.
void insertLoops(Stroke& stroke, const KeyPath& keyPath, Random& random);

}  // namespace anyswipe
