// Re-ranks a swiped word by the swipe that follows it.
#pragma once

#include <optional>
#include <span>

#include "core/decoder/vocabulary/vocabulary_set.h"

namespace anyswipe {

/// Implements Decoder::revise(). The lists in the result are unsorted.
///
/// Each alternative for the previous word gains the log likelihood ratio of the next swipe, which
/// is summed over that swipe's candidates.
std::optional<Revision> reviseWordPair(std::span<const Candidate> previous,
                                       std::span<const Candidate> next, const Query& previousQuery,
                                       const VocabularySet& vocabularies,
                                       const UserDictionary& dictionary,
                                       const ScoreWeights& weights, const Unicode& unicode);

}  // namespace anyswipe
