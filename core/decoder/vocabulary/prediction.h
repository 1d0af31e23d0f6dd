// Next-word prediction.
#pragma once

#include <span>
#include <vector>

#include "core/decoder/vocabulary/vocabulary_set.h"

namespace anyswipe {

/// Returns unsorted candidates for the word after `query.context`: at least `query.count`, if the
/// sources have that many. A word may occur twice. Offensive words are included only if they are
/// in `dictionary`.
std::vector<Candidate> predictNextWords(std::span<const WordSource> sources,
                                        const UserDictionary& dictionary, const Query& query,
                                        const Unicode& unicode);

}  // namespace anyswipe
