#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_set>

#include "cli/decoding/file_decoder.h"
#include "cli/evaluation/eval_options.h"
#include "cli/evaluation/predictions_file.h"
#include "cli/evaluation/report.h"
#include "cli/support/output.h"

namespace anyswipe::cli {

/// Decodes files of labeled swipes and measures the accuracy of the results.
class Evaluator {
 public:
  /// Called for one row at a time, in the file's order.
  using RowObserver = std::function<void(const ScoredRow&)>;

  explicit Evaluator(const EvalOptions& options);

  Report evaluateFile(RowsFile file, RowErrorLog& rowErrors, const RowObserver& observeRow);
  /// Call it after the last file. Throws an Error if --predictions has more lines than the files.
  void checkPredictionsAreConsumed();

 private:
  using LexiconPtr = std::shared_ptr<const Lexicon>;

  /// Extends each primary lexicon with the file's target words. Returns the number of words added.
  std::size_t addTargets(const RowsFile& file);
  /// Consumes the row's prediction. Returns nullopt if the row has no valid target word.
  std::optional<ScoredRow> scoreRow(DecodedRow& decoded, std::string_view file);
  [[nodiscard]] MatchOptions getMatchOptions(const LexiconPtr& lexicon) const;
  bool isInAnyLexicon(std::string_view word, std::span<const LexiconPtr> lexicons);

  const EvalOptions& options_;
  ResourceCache resourceCache_;
  /// Its first engine is the model, and its second, if any, is that of --against.
  FileDecoder decoder_;
  std::optional<PredictionsFile> predictions_;
  /// For the current file: each lexicon extended with its targets, and each lexicon's match keys.
  std::map<LexiconPtr, LexiconPtr> extendedLexicons_;
  std::map<LexiconPtr, std::unordered_set<std::u32string>> matchKeys_;
};

}  // namespace anyswipe::cli
