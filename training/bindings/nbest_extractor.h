#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/decoder/neural_engine.h"

namespace anyswipe {

/// The N-best hypotheses of one swipe, unordered.
struct NBestList {
  static constexpr int kTermCount = 7;

  std::vector<std::string> words;
  /// `kTermCount` values per word: its log-probability, length, doubled-letter count, frequency,
  /// whether it is an acronym, its context score, and whether it is the target.
  std::vector<float> terms;
  /// One row of ranker features per aligned key of each word. Empty for `FeatureSet::kPaper`.
  std::vector<float> rankerFeatures;
};

/// Runs the neural engine and returns the unweighted score terms of its hypotheses, so that
/// training can fit the ranker and the score weights.
class NBestExtractor {
 public:
  /// `context` may be null.
  NBestExtractor(std::shared_ptr<const Model> model, std::shared_ptr<const Lexicon> lexicon,
                 std::shared_ptr<const ContextModel> context);

  const EncoderInput& prepare(const Layout& layout, std::span<const Point> points);
  NBestList finish(std::span<const float> encoderOutput, std::string_view target,
                   std::optional<std::string_view> context);

 private:
  std::shared_ptr<const Model> model_;
  std::shared_ptr<const Lexicon> lexicon_;
  std::shared_ptr<const ContextModel> context_;
  std::optional<NeuralEngine> engine_;
  std::optional<Vocabulary> vocabulary_;
};

}  // namespace anyswipe
