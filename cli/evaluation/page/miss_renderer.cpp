#include "cli/evaluation/page/miss_renderer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/layout/key_path.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

constexpr std::size_t kMaxListedConfusionCount = 15;

struct CauseText {
  /// page.css filters by it.
  std::string_view className;
  std::string_view label;
};

CauseText getCauseText(MissCause cause) {
  switch (cause) {
    case MissCause::kOutranked:
      return {"outranked", "Ranked lower"};
    case MissCause::kNotCandidate:
      return {"not-candidate", "Not a candidate"};
    case MissCause::kOutOfLexicon:
      return {"out-of-lexicon", "Not in the lexicon"};
  }
  std::unreachable();
}

std::string describeCause(const DrawnMiss& miss) {
  if (miss.cause == MissCause::kOutranked) return fmt::format("Ranked #{}", miss.targetRank);
  if (!computeWordKeyPath(miss.intendedToken, *miss.layout, nativeUnicode()))
    return "A letter has no key";
  return std::string(getCauseText(miss.cause).label);
}

Html renderWordPair(std::string_view intended, std::string_view decoded) {
  return Html::render(
      "word-pair", {{"intended", renderUserText(intended)}, {"decoded", renderUserText(decoded)}});
}

}  // namespace

Html MissRenderer::renderConfusions(const PageData& data) {
  if (data.decodedMissCount == 0) return {};
  const auto confusions = data.confusions.listMostFrequent(kMaxListedConfusionCount);
  Html items;
  for (const auto& [count, maxUndercount, example] : confusions) {
    const double relativeCount =
        static_cast<double>(count) / static_cast<double>(confusions.front().count);
    items += Html::render("confusion",
                          {{"words", renderWordPair(example->intendedToken, example->decodedToken)},
                           {"width", formatPercentage(relativeCount)},
                           {"count", (maxUndercount > 0 ? "≥ " : "") + formatCount(count)},
                           {"example", renderMiss(*example)}});
  }
  const std::size_t maxEvictedCount = data.confusions.maxEvictedCount();
  const Html note = maxEvictedCount == 0
                        ? Html()
                        : Html::render("confusion-limit-note",
                                       {{"times", formatCount(maxEvictedCount, "time", "times")}});
  return Html::render("confusions", {{"items", items}, {"note", note}});
}

Html MissRenderer::renderSample(const PageData& data) {
  if (data.decodedMissCount == 0) return Html::render("no-misses");
  auto sample = data.sampledMisses;
  std::ranges::sort(sample, {}, &DrawnMiss::index);
  Html misses;
  for (const auto& miss : sample) misses += renderMiss(*miss);

  Html filters;
  for (const auto& [cause, count] : data.missCountsByCause) {
    const auto [className, label] = getCauseText(cause);
    const bool isDrawn = std::ranges::contains(sample, cause, &DrawnMiss::cause);
    filters += Html::render("cause-filter", {{"class", className},
                                             {"label", label},
                                             {"count", formatCount(count)},
                                             {"disabled", isDrawn ? "" : "disabled"}});
  }
  const Html note =
      sample.size() == data.decodedMissCount
          ? Html()
          : Html::render("sample-note", {{"sampleSize", formatCount(sample.size())},
                                         {"count", formatCount(data.decodedMissCount)}});
  return Html::render("misses", {{"note", note},
                                 {"count", formatCount(data.decodedMissCount)},
                                 {"filters", filters},
                                 {"misses", misses}});
}

Html MissRenderer::renderMiss(const DrawnMiss& miss) {
  Html baselines;
  for (const auto& [baseline, outcome] :
       std::views::zip(options_.listBaselines(), miss.baselines)) {
    baselines += Html::render(
        "baseline-word",
        {{"name", renderUserText(baseline.name)},
         {"word", outcome.topWord.empty() ? Html("no word") : renderUserText(outcome.topWord)},
         {"result", outcome.targetIndex == 0U ? "correct" : "wrong"}});
  }
  Html source;
  const auto appendField = [&](std::string_view label, std::string_view value) {
    source += Html::render("source-field", {{"label", label}, {"value", renderUserText(value)}});
  };
  if (options_.decoding.files.size() > 1) appendField("", miss.file);
  appendField("line ", std::to_string(miss.line));
  if (miss.id != "null") appendField("id ", miss.id);
  const std::string& layoutOverride = options_.decoding.layout;
  appendField("", layoutOverride.empty() ? miss.layoutName : layoutOverride);
  if (!miss.session.empty()) appendField("", miss.session);
  return Html::render("miss", {{"class", getCauseText(miss.cause).className},
                               {"words", renderWordPair(miss.intendedWord, miss.decodedWord)},
                               {"cause", describeCause(miss)},
                               {"drawing", drawer_.drawMiss(miss)},
                               {"baselines", baselines},
                               {"source", source}});
}

}  // namespace anyswipe::cli
