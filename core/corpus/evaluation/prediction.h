#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/decoder/candidate.h"

namespace anyswipe {

/// A decoder's result for one row: a line in the output format of `anyswipe decode`.
struct Prediction {
  /// Serialized JSON, like Row::id.
  std::string id = "null";
  /// The first Accuracy::kCandidateCount words, best first. Scores are not read.
  std::vector<Candidate> candidates;
};

/// Throws an Error if `line` is invalid, or longer than `limits::kMaxRowBytes`.
Prediction parsePrediction(std::string_view line);

/// Returns a key that is equal for IDs that differ only in notation: 7, 7.0 and "7". `id` is
/// serialized JSON.
std::string_view computeIdKey(std::string_view id);

}  // namespace anyswipe
