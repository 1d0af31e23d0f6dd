#include "cli/evaluation/page/accuracy_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace anyswipe::cli {
namespace {

/// Further rows are collapsed, and those beyond kMaxListedRowCount are omitted.
constexpr std::size_t kMaxVisibleRowCount = 10;
constexpr std::size_t kMaxListedRowCount = 200;
/// If any name is longer, every name gets a line of its own.
constexpr std::size_t kMaxInlineNameBytes = 11;
constexpr std::size_t kHistogramBinCount = 20;
constexpr std::size_t kMinHistogramParticipantCount = 10;

Html renderChartRow(const GroupSummary& group, double axisMin) {
  const auto toPosition = [&](double proportion) {
    return formatPercentage((proportion - axisMin) / (1 - axisMin));
  };
  const auto [value, low, high] = group.top1;
  Html name = group.name.empty() ? Html("(none)") : renderUserText(group.name);
  if (group.undecodableCount > 0)
    name += Html::render("undecodable-count", {{"count", formatCount(group.undecodableCount)}});
  return Html::render("chart-row", {{"name", name},
                                    {"value", formatPercentage(value)},
                                    {"low", formatPercentage(low)},
                                    {"high", formatPercentage(high)},
                                    {"valuePosition", toPosition(value)},
                                    {"lowPosition", toPosition(low)},
                                    {"highPosition", toPosition(high)},
                                    {"swipes", formatCount(group.swipeCount)}});
}

/// Plots each estimate as a dot with its interval. `groups` must not be empty.
Html renderIntervalChart(std::string_view label, std::span<const GroupSummary> groups) {
  groups = groups.first(std::min(groups.size(), kMaxListedRowCount));
  double axisMin = 0.9;
  for (const GroupSummary& group : groups)
    axisMin = std::min(axisMin, std::floor(10 * group.top1.low) / 10);
  const bool hasLongNames = std::ranges::any_of(groups, [](const GroupSummary& group) {
    return group.name.size() > kMaxInlineNameBytes || group.undecodableCount > 0;
  });
  const auto renderTable = [&](std::span<const GroupSummary> tableGroups) {
    Html rows;
    for (const GroupSummary& group : tableGroups) rows += renderChartRow(group, axisMin);
    return Html::render("chart", {{"label", label},
                                  {"class", hasLongNames ? "long-names" : ""},
                                  {"axisMin", fmt::format("{:.0f}", 100 * axisMin)},
                                  {"rows", rows}});
  };

  const std::size_t visibleCount = std::min(groups.size(), kMaxVisibleRowCount);
  Html chart = renderTable(groups.first(visibleCount));
  if (groups.size() > visibleCount) {
    chart +=
        Html::render("collapsed-chart", {{"count", formatCount(groups.size() - visibleCount)},
                                         {"chart", renderTable(groups.subspan(visibleCount))}});
  }
  return chart;
}

Html renderChartSection(std::string_view subject, const Html& content) {
  return Html::render("chart-section", {{"subject", subject}, {"content", content}});
}

Html renderOmissionNote(std::size_t groupCount, std::string_view field) {
  if (groupCount <= kMaxListedRowCount) return {};
  return Html::render("omission-note",
                      {{"count", formatCount(groupCount - kMaxListedRowCount)}, {"field", field}});
}

bool hasEnoughSwipes(const ClusteredMean::Sum& sum) {
  return sum.count >= ClusteredMean::kMinRankedSwipeCount;
}

Html renderParticipantHistogram(const ClusteredMean& top1) {
  std::array<std::size_t, kHistogramBinCount> binCounts{};
  std::size_t participantCount = 0;
  for (const auto& [participantId, sum] : top1.sumsByParticipant()) {
    if (!hasEnoughSwipes(sum)) continue;
    // Integer division puts a proportion on a bin's edge in the upper bin.
    const std::size_t binIndex =
        static_cast<std::size_t>(sum.outcomeSum) * kHistogramBinCount / sum.count;
    ++binCounts[std::min(binIndex, kHistogramBinCount - 1)];
    ++participantCount;
  }
  if (participantCount < kMinHistogramParticipantCount) return {};

  const auto maxBinCount = static_cast<double>(std::ranges::max(binCounts));
  constexpr std::size_t kBinWidth = 100 / kHistogramBinCount;
  Html bins;
  for (std::size_t i = 0; i < kHistogramBinCount; ++i) {
    bins +=
        Html::render("histogram-bin",
                     {{"height", formatPercentage(static_cast<double>(binCounts[i]) / maxBinCount)},
                      {"range", fmt::format("{}% to {}%", i * kBinWidth, (i + 1) * kBinWidth)},
                      {"people", formatCount(binCounts[i], "person", "people")}});
  }
  return Html::render("histogram",
                      {{"bins", bins},
                       {"max", formatCount(std::ranges::max(binCounts), "person", "people")},
                       {"count", formatCount(participantCount)},
                       {"minSwipes", formatCount(ClusteredMean::kMinRankedSwipeCount)}});
}

}  // namespace

Html renderLengthChart(const Accuracy& accuracy) {
  std::vector<GroupSummary> groups;
  groups.reserve(accuracy.top1ByLength.size());
  for (const auto& [letterCount, top1] : accuracy.top1ByLength) {
    const std::string_view suffix = letterCount == Accuracy::kMaxLengthBucket ? " or more" : "";
    groups.push_back(
        {fmt::format("{}{}", letterCount, suffix), top1.estimateProportion(), top1.swipeCount()});
  }
  return renderChartSection("length", renderIntervalChart("letters", groups));
}

Html renderParticipantChart(const ClusteredMean& top1) {
  std::vector<const std::pair<const std::string, ClusteredMean::Sum>*> participants;
  participants.reserve(top1.participantCount());
  for (const auto& participant : top1.sumsByParticipant()) participants.push_back(&participant);
  std::ranges::stable_sort(participants, {}, [](const auto* participant) {
    return std::pair(!hasEnoughSwipes(participant->second), participant->second.mean());
  });
  participants.resize(std::min(participants.size(), kMaxListedRowCount));

  std::vector<GroupSummary> groups;
  groups.reserve(participants.size());
  for (const auto* participant : participants) {
    const auto& [participantId, sum] = *participant;
    groups.push_back({participantId,
                      computeWilsonInterval(sum.mean(), static_cast<double>(sum.count)),
                      sum.count});
  }
  Html content = renderParticipantHistogram(top1);
  if (groups.size() > 1) {
    content += Html::render("participant-order-note",
                            {{"minSwipes", formatCount(ClusteredMean::kMinRankedSwipeCount)}});
  }
  content += renderIntervalChart("session", groups);
  content += renderOmissionNote(top1.participantCount(), "session");
  return renderChartSection("person", content);
}

Html renderBreakdownChart(std::string_view field, const Breakdown& breakdown) {
  std::vector<GroupSummary> groups;
  groups.reserve(breakdown.groups.size());
  for (const auto& [name, group] : breakdown.groups)
    groups.push_back(
        {name, group.top1.estimateProportion(), group.top1.swipeCount(), group.undecodableCount});
  std::ranges::stable_sort(groups, std::ranges::greater{}, &GroupSummary::swipeCount);
  Html content = renderIntervalChart(field, groups);
  content += breakdown.isTruncated
                 ? Html::render("truncation-note",
                                {{"count", formatCount(groups.size())}, {"field", field}})
                 : renderOmissionNote(groups.size(), field);
  return renderChartSection(field, content);
}

Html renderFileChart(const std::vector<GroupSummary>& files) {
  Html content = renderIntervalChart("file", files);
  if (files.size() > kMaxListedRowCount)
    content += Html::render("file-omission-note",
                            {{"count", formatCount(files.size() - kMaxListedRowCount)}});
  return renderChartSection("file", content);
}

}  // namespace anyswipe::cli
