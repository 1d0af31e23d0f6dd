#pragma once

#include <string>
#include <vector>

#include "cli/decoding/decode_options.h"
#include "core/corpus/evaluation/matching.h"

namespace anyswipe::cli {

/// A decoder that the model is compared with, on the same swipes.
struct Baseline {
  std::string name;
  /// True for --predictions, and false for --against.
  bool isPredictionsFile = false;
};

/// An empty string means that its option was not given.
struct EvalOptions {
  DecodeOptions decoding;
  MatchOptions matchOptions;
  bool addsTargets = false;
  bool printsJson = false;
  bool listsMisses = false;
  /// "template" or a model file.
  std::string baselineModel;
  std::string predictionsFile;
  /// "layout", "language" or "session".
  std::string groupField;
  std::string reportFile;

  /// The order of the result defines the baseline indices.
  [[nodiscard]] std::vector<Baseline> listBaselines() const {
    std::vector<Baseline> baselines;
    if (!baselineModel.empty()) baselines.push_back({baselineModel, false});
    if (!predictionsFile.empty()) baselines.push_back({predictionsFile, true});
    return baselines;
  }
};

}  // namespace anyswipe::cli
