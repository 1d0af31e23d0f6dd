// Completions and corrections for a word that is being typed by tapping.
#pragma once

#include <span>
#include <string_view>

#include "core/decoder/gesture/swipe.h"
#include "core/decoder/vocabulary/vocabulary_set.h"

namespace anyswipe {

/// Returns unsorted candidates. `points` is used only if it has one point per letter of `typed`.
Suggestions suggestForTaps(std::string_view typed, std::span<const Point> points,
                           const Layout& layout, std::span<const WordSource> sources,
                           std::size_t count, const Unicode& unicode);

}  // namespace anyswipe
