#pragma once

#include <span>
#include <vector>

#include "core/lexicon/context/builder/context_samples.h"
#include "core/lexicon/context/builder/row_fitting.h"
#include "core/lexicon/context/context_file.h"

namespace anyswipe {

struct TableConfig {
  std::vector<ContextSlot> slots;
  bool predictsClass;
  WeightPenalty penalty;
  /// The least gain in log likelihood for which an entry is stored.
  float minGain;
  /// The fraction of the remaining byte budget that the table may use.
  double budgetFraction;
};

/// Fits a table to what the tables of `model` fail to predict, and keeps the entries that fit in
/// `maxCompressedBytes`, in the order of their gains times `wordPriorities`. Reorders `samples`.
/// `config.slots` must determine the row of each earlier table whose columns are words.
ContextTable trainContextTable(const TableConfig& config, double maxCompressedBytes,
                               const ContextParameters& model,
                               std::span<const double> wordProbabilities,
                               std::span<const float> wordPriorities,
                               std::vector<ContextSample>& samples);

}  // namespace anyswipe
