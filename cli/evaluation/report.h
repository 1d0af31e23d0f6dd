#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/evaluation/eval_options.h"
#include "cli/evaluation/scores.h"
#include "core/decoder/candidate.h"

namespace anyswipe::cli {

/// A swipe whose top candidate is not the target word.
struct Miss {
  /// The row's "id", as JSON text.
  std::string id;
  std::string word;
  bool isInLexicon = false;
  std::optional<Candidate> topCandidate;
  /// The candidate that matches `word`, if there is one, and its one-based rank.
  std::optional<Candidate> targetCandidate;
  std::size_t targetRank = 0;
};

/// The result of `eval` for one file.
struct Report {
  std::string file;
  std::vector<Baseline> baselines;
  Scores scores{baselines.size()};
  /// Rows without a target word, which are excluded from `scores`.
  std::size_t unlabeledCount = 0;
  std::size_t addedTargetCount = 0;
  /// The value of --by, or empty. Each key of `groups` is a value of that field.
  std::string groupField = {};
  std::map<std::string, Scores> groups = {};
  std::optional<std::vector<Miss>> misses = {};
};

std::string formatTable(const Report& report);
/// Returns one line of JSON.
std::string formatJson(const Report& report);

}  // namespace anyswipe::cli
