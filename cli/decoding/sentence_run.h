// A run is a sequence of adjacent rows that one participant swiped for one sentence.
#pragma once

#include <string>
#include <vector>

#include "core/corpus/row.h"
#include "core/decoder/candidate.h"

namespace anyswipe::cli {

/// One engine's result for a row.
struct TypedWord {
  /// The text before the word. Used only in a run.
  std::string context;
  /// Empty if the row could not be decoded.
  std::vector<Candidate> candidates;
};

/// Whether `row` continues the run of `previous`, the row before it.
bool continuesRun(const Row& previous, const Row& row);

/// Returns the text before the word of `row`, which continues the run of `previous`. It is the
/// run's output up to `previousWord`, followed by the sentence's tokens between the two rows.
std::string extendContext(const Row& previous, const TypedWord& previousWord, const Row& row);

}  // namespace anyswipe::cli
