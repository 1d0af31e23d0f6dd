#include "wasm/tools/bindings/batch_scorer.h"

#include <utility>

#include "core/layout_tools/reports.h"

namespace anyswipe {

BatchScorer::BatchScorer(const JobInputs& inputs)
    : simulation_(inputs.layout, inputs.words, inputs.model, inputs.unicode),
      accumulator_(inputs.layout, inputs.words, inputs.unicode) {}

const EncoderInput* BatchScorer::begin(std::uint64_t swipeIndex) {
  const EncoderInput* input = simulation_.prepare({.index = swipeIndex});
  if (input == nullptr) finish({});
  return input;
}

void BatchScorer::finish(std::span<const float> encoderOutput) {
  const SimulationResult result = simulation_.finish(encoderOutput);
  batch_.push_back(Json::array({result.expectedWord, result.isSpellable, result.isCorrect,
                                result.predictedWord, result.durationMs}));
}

std::string BatchScorer::takeBatch() { return std::exchange(batch_, Json::array()).dump(); }

void BatchScorer::addBatch(const std::string& batch) {
  for (const Json& fields : Json::parse(batch)) {
    accumulator_.add({.expectedWord = fields.at(0).get<WordId>(),
                      .isSpellable = fields.at(1).get<bool>(),
                      .isCorrect = fields.at(2).get<bool>(),
                      .predictedWord = fields.at(3).get<std::string>(),
                      .durationMs = fields.at(4).get<float>()});
  }
}

Json BatchScorer::getReport() const { return toJson(accumulator_.computeScore()); }

}  // namespace anyswipe
