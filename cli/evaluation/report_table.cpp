#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "cli/evaluation/report.h"

namespace anyswipe::cli {
namespace {

/// Fits the session IDs of swipe.futo.org. A longer name is printed whole, but is not aligned.
constexpr std::size_t kMaxGroupNameWidth = 50;
constexpr std::size_t kLabelWidth = 22;

std::string formatProportion(const ClusteredMean& results) {
  const auto [value, low, high] = results.estimateProportion();
  return fmt::format("{:>6.1f}  {:>5.1f} to {:>5.1f}", 100 * value, 100 * low, 100 * high);
}

std::string formatDifference(const BaselineComparison& comparison) {
  const auto [value, low, high] = comparison.pairedDifference.estimateDifference();
  return fmt::format("{:>+6.1f}  {:>+5.1f} to {:>+5.1f}  ({} won, {} lost)", 100 * value, 100 * low,
                     100 * high, comparison.modelOnlyCorrectCount,
                     comparison.baselineOnlyCorrectCount);
}

double computePercentage(const ClusteredMean& results) {
  return 100 * results.estimateProportion().value;
}

std::string formatProportionLine(std::string_view label, const ClusteredMean& results) {
  return fmt::format("  {:<22}{}{:>9}\n", label, formatProportion(results), results.swipeCount());
}

std::string formatAccuracy(const Accuracy& accuracy) {
  std::string text = fmt::format("  {:<22}{:>6}{:>16}{:>9}\n", "", "%", "95% interval", "swipes");
  text += formatProportionLine("top-1", accuracy.top1);
  text += formatProportionLine("top-3", accuracy.top3);
  text += formatProportionLine("top-10", accuracy.top10);
  if (const auto bottomDecileMean = accuracy.top1.computeBottomDecileMean()) {
    text += fmt::format("  {:<22}{:>6.1f}\n", "worst tenth of people", 100 * *bottomDecileMean);
  }
  text += "\n  top-1 by letters\n";
  for (const auto& [letterCount, results] : accuracy.top1ByLength) {
    const std::string_view suffix = letterCount == Accuracy::kMaxLengthBucket ? " or more" : "";
    text += formatProportionLine(fmt::format("{:>4}{}", letterCount, suffix), results);
  }
  return text;
}

std::string formatComparison(const Baseline& baseline, const BaselineComparison& comparison) {
  std::string text = fmt::format("\n  against {}\n", baseline.name);
  text += formatProportionLine("its top-1", comparison.accuracy.top1);
  if (baseline.isPredictionsFile) {
    text += formatProportionLine("its top-3", comparison.accuracy.top3);
    text += formatProportionLine("its top-10", comparison.accuracy.top10);
  }
  return text + fmt::format("  {:<22}{}\n", "paired difference", formatDifference(comparison));
}

/// Control characters are escaped, so that a name cannot break its line or control the terminal.
std::string formatGroupName(const std::string& name) {
  if (name.empty()) return "(none)";
  const std::string quoted = fmt::format("{:?}", name);
  return quoted.size() == name.size() + 2 ? name : quoted;
}

std::string formatGroups(const Report& report) {
  std::size_t width = kLabelWidth;
  for (const std::string& name : std::views::keys(report.groups))
    width = std::max(width, std::min(name.size(), kMaxGroupNameWidth));
  const auto formatLine = [&](std::string_view label, std::string_view columns) {
    return fmt::format("  {:<{}}{}\n", label, width, columns);
  };

  const std::string title = "by " + report.groupField;
  std::string text =
      '\n' + formatLine(title, fmt::format("{:>6}{:>16}{:>9}{:>8}{:>8}{:>8}{:>13}", "top-1",
                                           "95% interval", "swipes", "people", "top-3", "top-10",
                                           "undecodable"));
  for (const auto& [name, scores] : report.groups) {
    const Accuracy& accuracy = scores.accuracy;
    text +=
        formatLine(formatGroupName(name),
                   fmt::format("{}{:>9}{:>8}{:>8.1f}{:>8.1f}{:>13}",
                               formatProportion(accuracy.top1), accuracy.top1.swipeCount(),
                               accuracy.top1.participantCount(), computePercentage(accuracy.top3),
                               computePercentage(accuracy.top10), scores.undecodableCount));
  }
  for (std::size_t i = 0; i < report.baselines.size(); ++i) {
    text += fmt::format("\n  {}, against {}\n", title, report.baselines[i].name);
    text +=
        formatLine("", fmt::format("{:>9}{:>12}{:>16}", "its top-1", "difference", "95% interval"));
    for (const auto& [name, scores] : report.groups) {
      const BaselineComparison& comparison = scores.comparisons[i];
      text +=
          formatLine(formatGroupName(name),
                     fmt::format("{:>9.1f}      {}", computePercentage(comparison.accuracy.top1),
                                 formatDifference(comparison)));
    }
  }
  return text;
}

std::string formatCandidateLine(std::size_t rank, const Candidate& candidate) {
  const ScoreParts& parts = candidate.parts;
  return fmt::format("  {:>5} {:<20}{:>10.2f}{:>10.2f}{:>10.2f}{:>10.2f}{:>10.2f}{:>10.2f}\n", rank,
                     candidate.word, parts.total(), parts.network, parts.geometry, parts.length,
                     parts.frequency, parts.context);
}

std::string formatMisses(const std::vector<Miss>& misses) {
  std::string text = fmt::format("\n  {:<26}{:>10}{:>10}{:>10}{:>10}{:>10}{:>10}\n", "misses",
                                 "score", "network", "geometry", "length", "frequency", "context");
  for (const Miss& miss : misses) {
    const std::string_view reason = !miss.topCandidate      ? ", no candidates"
                                    : !miss.isInLexicon     ? ", not in the lexicon"
                                    : !miss.targetCandidate ? ", not among the candidates"
                                                            : "";
    text += fmt::format("  id {}: {}{}\n", miss.id, miss.word, reason);
    if (miss.topCandidate) text += formatCandidateLine(1, *miss.topCandidate);
    if (miss.targetCandidate) text += formatCandidateLine(miss.targetRank, *miss.targetCandidate);
  }
  return text;
}

}  // namespace

std::string formatTable(const Report& report) {
  const ClusteredMean& top1 = report.scores.accuracy.top1;
  std::string text =
      fmt::format("{}: {} swipes by {} {}", report.file, top1.swipeCount(), top1.participantCount(),
                  top1.participantCount() == 1 ? "person" : "people");
  const auto appendCount = [&](std::size_t count, std::string_view description) {
    if (count > 0) text += fmt::format("; {} {}", count, description);
  };
  appendCount(report.addedTargetCount, "targets added to the lexicon");
  appendCount(report.scores.outOfLexiconCount, "not in the lexicon");
  appendCount(report.scores.undecodableCount, "could not be decoded");
  appendCount(report.unlabeledCount, "more left out for having no word");
  text += "\n\n";
  if (top1.swipeCount() == 0) return text;

  text += formatAccuracy(report.scores.accuracy);
  for (const auto& [baseline, comparison] :
       std::views::zip(report.baselines, report.scores.comparisons))
    text += formatComparison(baseline, comparison);
  if (!report.groupField.empty()) text += formatGroups(report);
  if (report.misses) text += formatMisses(*report.misses);
  return text + '\n';
}

}  // namespace anyswipe::cli
