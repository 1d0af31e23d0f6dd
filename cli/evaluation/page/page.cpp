#include "cli/evaluation/page/page.h"

#include <fmt/format.h>

#include <ranges>

#include "cli/evaluation/abbreviate.h"
#include "cli/evaluation/page/accuracy_charts.h"
#include "cli/evaluation/page/html.h"
#include "cli/evaluation/page/miss_renderer.h"

namespace anyswipe::cli {
namespace {

std::string describeFiles(const std::vector<std::string>& files) {
  std::string text = files.front() == "-"
                         ? "Standard input"
                         : abbreviate(std::filesystem::path(files.front()).filename().string());
  if (files.size() > 1) text += " and " + formatCount(files.size() - 1, "more file", "more files");
  return text;
}

/// Returns the options that affect the model's results, as they are written on the command line.
std::string describeOptions(const EvalOptions& options) {
  const DecodeOptions& decoding = options.decoding;
  std::string text = "anyswipe eval";
  const auto appendValue = [&](std::string_view option, std::string_view value) {
    if (!value.empty()) text += fmt::format(" {} {}", option, abbreviate(value));
  };
  appendValue("--engine", decoding.engine);
  appendValue("--model", decoding.model);
  appendValue("--layout", decoding.layout);
  for (const std::string& lexicon : decoding.lexicons) appendValue("--lexicon", lexicon);
  if (decoding.candidateCount > Accuracy::kCandidateCount)
    appendValue("--top", std::to_string(decoding.candidateCount));
  if (options.matchOptions.ignoresAccents) appendValue("--fold", "accents");
  if (options.matchOptions.ignoresDoubleLetters) appendValue("--fold", "doubles");
  if (decoding.usesContext) text += " --context";
  if (decoding.revises) text += " --revise";
  if (options.addsTargets) text += " --add-targets";
  return text;
}

Html renderProportionFigure(std::string_view label, const ClusteredMean& results) {
  const auto [value, low, high] = results.estimateProportion();
  return Html::render(
      "figure",
      {{"label", label},
       {"value", formatPercentage(value) + '%'},
       {"detail", fmt::format("{} to {}", formatPercentage(low), formatPercentage(high))}});
}

Html renderTopKFigures(const std::string& labelPrefix, const Accuracy& accuracy) {
  Html figures = renderProportionFigure(labelPrefix + "1", accuracy.top1);
  figures += renderProportionFigure(labelPrefix + "3", accuracy.top3);
  figures += renderProportionFigure(labelPrefix + "10", accuracy.top10);
  return figures;
}

Html renderNotes(const PageData& data) {
  Html notes;
  if (data.scores.undecodableCount > 0) {
    notes += Html::render("undecodable-note",
                          {{"rows", formatCount(data.scores.undecodableCount, "row", "rows")},
                           {"error", data.firstRowError}});
  }
  if (data.unlabeledCount > 0)
    notes +=
        Html::render("unlabeled-note", {{"rows", formatCount(data.unlabeledCount, "row", "rows")}});
  if (data.addedTargetCount > 0) {
    notes += Html::render("added-targets-note",
                          {{"words", formatCount(data.addedTargetCount, "word", "words")}});
  }
  return notes;
}

Html renderOverview(const PageData& data) {
  const Accuracy& accuracy = data.scores.accuracy;
  Html figures = renderTopKFigures("Top-", accuracy);
  if (const auto bottomDecileMean = accuracy.top1.computeBottomDecileMean()) {
    figures += Html::render("figure", {{"label", "Worst tenth of people"},
                                       {"value", formatPercentage(*bottomDecileMean) + '%'},
                                       {"detail", "top-1"}});
  }
  return Html::render("overview", {{"figures", figures}, {"notes", renderNotes(data)}});
}

Html renderComparison(const Baseline& baseline, const BaselineComparison& comparison) {
  const auto [value, low, high] = comparison.pairedDifference.estimateDifference();
  Html figures = renderTopKFigures("Its top-", comparison.accuracy);
  figures += Html::render(
      "figure", {{"label", "Paired difference"},
                 {"value", fmt::format("{:+.1f}", 100 * value)},
                 {"detail", fmt::format("{:+.1f} to {:+.1f} points", 100 * low, 100 * high)}});
  return Html::render("comparison",
                      {{"name", renderUserText(baseline.name)},
                       {"figures", figures},
                       {"won", formatCount(comparison.modelOnlyCorrectCount, "swipe", "swipes")},
                       {"lost", formatCount(comparison.baselineOnlyCorrectCount)}});
}

Html renderResults(const PageData& data, const EvalOptions& options) {
  const std::vector<Baseline> baselines = options.listBaselines();
  Html comparisons;
  for (const auto& [baseline, comparison] : std::views::zip(baselines, data.scores.comparisons))
    comparisons += renderComparison(baseline, comparison);

  Html breakdowns = renderBreakdownChart("layout", data.byLayout);
  if (data.byLanguage.groups.size() > 1 || options.groupField == "language")
    breakdowns += renderBreakdownChart("language", data.byLanguage);
  if (data.files.size() > 1) breakdowns += renderFileChart(data.files);

  MissRenderer missRenderer(options);
  const Html confusions = missRenderer.renderConfusions(data);
  const Html misses = missRenderer.renderSample(data);
  return Html::render("results", {{"overview", renderOverview(data)},
                                  {"comparisons", comparisons},
                                  {"lengths", renderLengthChart(data.scores.accuracy)},
                                  {"people", renderParticipantChart(data.scores.accuracy.top1)},
                                  {"breakdowns", breakdowns},
                                  {"confusions", confusions},
                                  {"misses", misses},
                                  {"keyboards", missRenderer.keyboardDefinitions()}});
}

}  // namespace

std::string renderPage(const PageData& data, const EvalOptions& options) {
  const ClusteredMean& top1 = data.scores.accuracy.top1;
  const std::string title = describeFiles(options.decoding.files);
  const Html results = top1.swipeCount() > 0
                           ? renderResults(data, options)
                           : Html::render("no-results", {{"notes", renderNotes(data)}});
  return Html::renderDocument(
      title,
      Html::render("body", {{"title", title},
                            {"swipes", formatCount(top1.swipeCount(), "swipe", "swipes")},
                            {"people", formatCount(top1.participantCount(), "person", "people")},
                            {"command", describeOptions(options)},
                            {"version", ANYSWIPE_VERSION},
                            {"results", results}}));
}

}  // namespace anyswipe::cli
