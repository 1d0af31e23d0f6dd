#include "core/decoder/neural_engine.h"

#include <utility>

namespace anyswipe {
namespace {

/// In nats, for each mark that has a key and is not visited. Separates है from हैं.
constexpr float kSkippedMarkCost = 3;

}  // namespace

NeuralEngine::NeuralEngine(std::shared_ptr<const Model> model, const Layout& layout)
    : model_(std::move(model)),
      pitch_(layout.pitch()),
      fieldEvaluator_(model_->createFieldEvaluator(layout)),
      search_(model_->settings()) {}

const EncoderInput& NeuralEngine::prepare(const Stroke& stroke) {
  extractFeatures(model_->settings().featureSet, stroke, pitch_, features_);
  return features_.input;
}

void NeuralEngine::setEncoderOutput(std::span<const float> encoderOutput) {
  fieldEvaluator_.computeEmissions(encoderOutput, features_, keyEmissions_);
  search_.setSwipe(keyEmissions_);
  if (model_->settings().featureSet != FeatureSet::kPaper)
    rankerFeatureExtractor_.setSwipe(features_.stepSamples, keyEmissions_, pitch_);
}

void NeuralEngine::addCandidates(const Vocabulary& vocabulary, const WordPrior& prior,
                                 std::size_t count, std::vector<Candidate>& candidates,
                                 const HypothesisObserver& observer) {
  const ModelSettings& settings = model_->settings();
  const ScoreWeights& weights = settings.weights;
  sumOverKeys(keyEmissions_, vocabulary.keys, symbolEmissions_);
  for (Hypothesis& hypothesis :
       search_.findHypotheses(vocabulary, symbolEmissions_, prior, count)) {
    const auto rankerFeatures = settings.featureSet != FeatureSet::kPaper
                                    ? rescoreHypothesis(hypothesis, vocabulary)
                                    : std::span<const RankerFeatures>();
    const auto length = static_cast<float>(hypothesis.hit.length);
    ScoreParts& parts = hypothesis.parts;
    parts.network =
        weights.network * hypothesis.hit.logProbability / std::pow(length, weights.lengthPower);
    parts.length = weights.length * length +
                   weights.doubled * static_cast<float>(hypothesis.doubledLetterCount);
    if (settings.ranker) {
      for (const RankerFeatures& keyFeatures : rankerFeatures) {
        parts.geometry += weights.geometry * settings.ranker->evaluate(keyFeatures);
      }
    }
    if (observer) observer(hypothesis, rankerFeatures);
    candidates.push_back({std::string(hypothesis.spelling), parts});
  }
}

std::span<const RankerFeatures> NeuralEngine::rescoreHypothesis(Hypothesis& hypothesis,
                                                                const Vocabulary& vocabulary) {
  NBestSearch::getPath(hypothesis, vocabulary, symbolPath_);
  // Replace the search's estimate with the exact log-probability, unless that underflows.
  const float exactLogProbability =
      aligner_.align(symbolPath_, symbolEmissions_, vocabulary.keys, alignments_);
  if (std::isfinite(exactLogProbability)) hypothesis.hit.logProbability = exactLogProbability;
  hypothesis.hit.logProbability -=
      kSkippedMarkCost *
      static_cast<float>(vocabulary.keys.countSkippedMarks(hypothesis.spelling, symbolPath_));
  hypothesis.doubledLetterCount =
      static_cast<int>(std::ranges::count(alignments_, true, &KeyAlignment::isDoubled));
  return rankerFeatureExtractor_.extractFeatures(alignments_, symbolEmissions_, vocabulary.keys);
}

}  // namespace anyswipe
