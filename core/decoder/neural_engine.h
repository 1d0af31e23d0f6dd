#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/decoder/model/model.h"
#include "core/decoder/ranking/ranker_features.h"
#include "core/decoder/search/nbest_search.h"

namespace anyswipe {

/// The neural decoding pipeline on both sides of the encoder. It extracts features from a stroke,
/// and turns the encoder's output into scored words by beam search and N-best rescoring.
class NeuralEngine {
 public:
  /// Called with each hypothesis and its ranker features. Used to collect ranker training data.
  using HypothesisObserver =
      std::function<void(const Hypothesis&, std::span<const RankerFeatures>)>;

  /// Throws an Error if `model` does not support `layout`.
  NeuralEngine(std::shared_ptr<const Model> model, const Layout& layout);

  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }

  const EncoderInput& prepare(const Stroke& stroke);
  /// Computes the key emissions for the prepared stroke. Call before addCandidates().
  void setEncoderOutput(std::span<const float> encoderOutput);
  /// Appends the best words of `vocabulary` to `candidates`, unsorted: at least `count`, if the
  /// search finds that many. Further calls for the same encoder output append only the words needed
  /// to reach `count`, and those within `shortlistMargin` of the best approximate score.
  void addCandidates(const Vocabulary& vocabulary, const WordPrior& prior, std::size_t count,
                     std::vector<Candidate>& candidates, const HypothesisObserver& observer = {});

 private:
  std::span<const RankerFeatures> rescoreHypothesis(Hypothesis& hypothesis,
                                                    const Vocabulary& vocabulary);

  std::shared_ptr<const Model> model_;
  Vec2 pitch_;
  FieldEvaluator fieldEvaluator_;
  NBestSearch search_;
  CtcAligner aligner_;
  RankerFeatureExtractor rankerFeatureExtractor_;

  Features features_;
  Emissions keyEmissions_;
  Emissions symbolEmissions_;
  std::vector<Symbol> symbolPath_;
  std::vector<KeyAlignment> alignments_;
};

}  // namespace anyswipe
