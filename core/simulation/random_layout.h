#pragma once

#include <string_view>

#include "core/layout/layout.h"
#include "core/simulation/random.h"

namespace anyswipe {

/// Shuffles `letters` onto a random grid of two to eight rows, aligned or staggered, with empty
/// slots, and sometimes split in the middle.
Layout makeRandomLayout(std::u32string letters, Random& random);

}  // namespace anyswipe
