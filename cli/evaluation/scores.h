#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/decoding/file_decoder.h"
#include "core/corpus/evaluation/accuracy.h"

namespace anyswipe::cli {

/// The result of a baseline decoder (--against or --predictions) for one row.
struct BaselineOutcome {
  std::string topWord;
  std::optional<std::size_t> targetIndex;
};

/// A row that has a target word, with the result of each decoder.
struct ScoredRow {
  const DecodedRow& decoded;
  std::string_view file;
  /// The row's fields, or their defaults.
  std::string_view layoutName;
  std::string_view language;
  std::size_t letterCount = 0;
  /// The index of the target among the candidates, if it is one of them.
  std::optional<std::size_t> targetIndex;
  bool isInLexicon = false;
  /// By baseline index.
  std::vector<BaselineOutcome> baselines;

  [[nodiscard]] bool isCorrect() const { return targetIndex == 0U; }
  [[nodiscard]] bool isUndecodable() const { return !isCorrect() && !decoded.row.error.empty(); }
};

/// The accuracy of a baseline decoder, paired with the model's.
struct BaselineComparison {
  Accuracy accuracy;
  /// For each swipe, the model's top-1 result minus the baseline's.
  ClusteredMean pairedDifference;
  std::size_t modelOnlyCorrectCount = 0;
  std::size_t baselineOnlyCorrectCount = 0;
};

/// The statistics of a set of rows.
struct Scores {
  Accuracy accuracy;
  /// Out-of-lexicon rows and undecodable rows count as misses.
  std::size_t outOfLexiconCount = 0;
  std::size_t undecodableCount = 0;
  /// By baseline index.
  std::vector<BaselineComparison> comparisons;

  explicit Scores(std::size_t baselineCount) : comparisons(baselineCount) {}

  void add(const std::string& participantId, const ScoredRow& row);
  void merge(Scores other);
};

}  // namespace anyswipe::cli
