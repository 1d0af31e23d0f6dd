// Embind bindings for the donation page: prompt selection, swipe distance and entry metrics.
#include <emscripten/bind.h>

#include "core/base/json.h"
#include "core/corpus/distance.h"
#include "core/corpus/prompts/prompt_choice.h"
#include "core/corpus/text_entry/metrics.h"
#include "wasm/bindings/shared/js_unicode.h"
#include "wasm/bindings/shared/marshalling.h"

namespace anyswipe {
namespace {

using emscripten::val;

std::string choosePromptsAsJson(const PromptSet& set, const Layout& layout,
                                const std::string& options) {
  const Json parsed = parseJson(options, "the options");
  PromptRequest request{parsed.at("confusable"), parsed.at("count"), parsed.at("seed")};
  for (const auto& [item, swipeCount] : parsed.at("collected").items()) {
    if (swipeCount.is_number_unsigned())
      request.swipeCounts[std::strtoul(item.c_str(), nullptr, 10)] = swipeCount;
  }
  const PromptChoice choice = choosePrompts(set, layout, request, getJsUnicode());
  Json prompts = Json::array();
  for (const auto& [items, words] : choice.prompts)
    prompts.push_back({{"items", items}, {"words", words}});
  return Json{{"prompts", prompts}, {"missing_letters", choice.missingLetters}}.dump();
}

std::string measureTrialsAsJson(const std::string& trials) {
  MetricMeans means;
  for (const Json& trial : parseJson(trials, "the trials")) {
    const std::vector<InputEvent> events = readInputEvents(trial.at("events"));
    if (events.empty()) continue;
    means.add(measureTrial(trial.at("presented").get<std::string>(), events, getJsUnicode(),
                           trial.at("language").get<std::string>()));
  }
  return means.toJson().dump();
}

}  // namespace

EMSCRIPTEN_BINDINGS(donation) {
  emscripten::class_<PromptSet>("PromptSet")
      .smart_ptr<std::shared_ptr<PromptSet>>("PromptSetHandle");
  emscripten::function(
      "readPromptSet", +[](const std::string& text) {
        return catchAsJsError([&] { return std::make_shared<PromptSet>(readPromptSet(text)); });
      });
  emscripten::function(
      "choosePrompts", +[](const PromptSet& set, const Layout& layout, const std::string& options) {
        return catchAsJsError([&] { return choosePromptsAsJson(set, layout, options); });
      });
  emscripten::function(
      "swipeDistance", +[](const Layout& layout, const std::string& word, const val& points) {
        return catchAsJsError([&] {
          const double distance = computeSwipeDistance(unpackPoints(points), word, layout,
                                                       getJsUnicode(), layout.info().language);
          return Json{{"distance", distance}, {"far", distance > kOutlierDistance}}.dump();
        });
      });
  emscripten::function(
      "measureTrials", +[](const std::string& trials) {
        return catchAsJsError([&] { return measureTrialsAsJson(trials); });
      });
}

}  // namespace anyswipe
