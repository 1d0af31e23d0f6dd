// Embind bindings for layout scores, the optimizer and the typing test.
#include <emscripten/bind.h>

#include "core/decoder/model/model.h"
#include "core/layout_tools/reports.h"
#include "wasm/bindings/shared/js_unicode.h"
#include "wasm/bindings/shared/marshalling.h"
#include "wasm/tools/bindings/batch_scorer.h"
#include "wasm/tools/bindings/jobs.h"

namespace anyswipe {
namespace {

using emscripten::val;
using WordSamplerPtr = std::shared_ptr<WordSampler>;

OptimizerOptions toOptimizerOptions(const val& jsOptions) {
  OptimizerOptions options;
  const auto readOption = [&](const char* field, float& value) {
    if (!jsOptions[field].isUndefined()) value = jsOptions[field].as<float>();
  };
  readOption("clarity", options.accuracyWeight);
  readOption("speed", options.speedWeight);
  readOption("likeness", options.similarityWeight);
  readOption("effort", options.searchBudget);
  options.pinnedKeys = emscripten::convertJSArrayToNumberVector<int>(jsOptions["pinned"]);
  options.seed = static_cast<std::uint64_t>(jsOptions["seed"].as<double>());
  return options;
}

void bindWords() {
  emscripten::class_<WordSampler>("WordSampler").smart_ptr<WordSamplerPtr>("WordSamplerHandle");
  emscripten::function(
      "makeWordSampler", +[](const std::shared_ptr<Lexicon>& lexicon) {
        return catchAsJsError([&] { return std::make_shared<WordSampler>(lexicon); });
      });
  emscripten::function(
      "drawWords",
      +[](const Layout& layout, const WordSampler& words, std::size_t count, double seed) {
        return catchAsJsError([&] {
          return val::array(
              sampleWords(words, layout, count, static_cast<std::uint64_t>(seed), getJsUnicode()));
        });
      });
  emscripten::function(
      "markTyping", +[](const std::string& prompt, const std::string& typed, double milliseconds) {
        return catchAsJsError([&] {
          return toJson(scoreTypingTest(prompt, typed, milliseconds, getJsUnicode())).dump();
        });
      });
}

val toOptionalJsFeatures(const EncoderInput* input) {
  return input == nullptr ? val::null() : toJsFeatures(*input);
}

void bindBatchScorer() {
  emscripten::class_<BatchScorer>("BatchScorer")
      .smart_ptr<std::shared_ptr<BatchScorer>>("BatchScorerHandle")
      .function(
          "begin",
          +[](BatchScorer& scorer, std::size_t swipeIndex) {
            return catchAsJsError([&] { return toOptionalJsFeatures(scorer.begin(swipeIndex)); });
          })
      .function(
          "finish",
          +[](BatchScorer& scorer, const val& output) {
            return catchAsJsError([&] { scorer.finish(toFloatVector(output)); });
          })
      .function(
          "takeBatch",
          +[](BatchScorer& scorer) { return catchAsJsError([&] { return scorer.takeBatch(); }); })
      .function(
          "addBatch",
          +[](BatchScorer& scorer, const std::string& batch) {
            return catchAsJsError([&] { scorer.addBatch(batch); });
          })
      .function(
          "report", +[](const BatchScorer& scorer) {
            return catchAsJsError([&] { return scorer.getReport().dump(); });
          });
  emscripten::function(
      "makeBatchScorer",
      +[](const Layout& layout, const WordSamplerPtr& words, const std::shared_ptr<Model>& model) {
        return catchAsJsError([&] {
          return std::make_shared<BatchScorer>(JobInputs{layout, words, model, getJsUnicode()});
        });
      });
  emscripten::function("getFullScoreSwipeCount", +[] { return kFullScoreSwipeCount; });
}

void bindJobs() {
  emscripten::class_<Job>("Job")
      .smart_ptr<std::shared_ptr<Job>>("JobHandle")
      .function(
          "begin",
          +[](Job& job) {
            return catchAsJsError([&] { return toOptionalJsFeatures(job.begin()); });
          })
      .function(
          "finish",
          +[](Job& job, const val& output) {
            return catchAsJsError([&] { job.finish(toFloatVector(output)); });
          })
      .function("isDone", &Job::isDone)
      .function("progress", &Job::getProgress)
      .function(
          "report",
          +[](const Job& job) { return catchAsJsError([&] { return job.getReport().dump(); }); });

  emscripten::function(
      "makeOptimizationJob", +[](const Layout& layout, const WordSamplerPtr& words,
                                 const std::shared_ptr<Model>& model, const val& options) {
        return catchAsJsError([&] {
          return makeOptimizationJob({layout, words, model, getJsUnicode()},
                                     toOptimizerOptions(options));
        });
      });
  emscripten::function(
      "makeInspectionJob", +[](const Layout& layout, const WordSamplerPtr& words,
                               const std::shared_ptr<Model>& model, const val& points) {
        return catchAsJsError([&] {
          return makeInspectionJob({layout, words, model, getJsUnicode()}, unpackPoints(points));
        });
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) {
  bindWords();
  bindBatchScorer();
  bindJobs();
}

}  // namespace anyswipe
