#include <cmath>
#include <ranges>
#include <utility>

#include "cli/evaluation/report.h"
#include "core/base/json.h"

namespace anyswipe::cli {
namespace {

using OrderedJson = nlohmann::ordered_json;

double roundForOutput(double value) { return std::round(value * 1e5) / 1e5; }

OrderedJson serialize(const Estimate& estimate) {
  return {{"value", roundForOutput(estimate.value)},
          {"low", roundForOutput(estimate.low)},
          {"high", roundForOutput(estimate.high)}};
}

OrderedJson serialize(const std::optional<Candidate>& candidate) {
  if (!candidate) return nullptr;
  const ScoreParts& parts = candidate->parts;
  return {{"word", candidate->word},
          {"score", roundForOutput(parts.total())},
          {"network", roundForOutput(parts.network)},
          {"geometry", roundForOutput(parts.geometry)},
          {"length", roundForOutput(parts.length)},
          {"frequency", roundForOutput(parts.frequency)},
          {"context", roundForOutput(parts.context)}};
}

OrderedJson serialize(const Miss& miss) {
  return {{"id", OrderedJson::parse(miss.id)},
          {"word", miss.word},
          {"in_lexicon", miss.isInLexicon},
          {"rank", miss.targetCandidate ? OrderedJson(miss.targetRank) : OrderedJson()},
          {"winner", serialize(miss.topCandidate)},
          {"target", serialize(miss.targetCandidate)}};
}

OrderedJson serialize(const std::map<std::size_t, ClusteredMean>& top1ByLength) {
  OrderedJson json = OrderedJson::array();
  for (const auto& [letterCount, top1] : top1ByLength) {
    json.push_back({{"letters", letterCount},
                    {"swipes", top1.swipeCount()},
                    {"top1", serialize(top1.estimateProportion())}});
  }
  return json;
}

OrderedJson serialize(const Baseline& baseline, const BaselineComparison& comparison) {
  const Accuracy& accuracy = comparison.accuracy;
  OrderedJson json{{"name", baseline.name},
                   {"top1", serialize(accuracy.top1.estimateProportion())},
                   {"difference", serialize(comparison.pairedDifference.estimateDifference())},
                   {"only_ours", comparison.modelOnlyCorrectCount},
                   {"only_theirs", comparison.baselineOnlyCorrectCount}};
  if (baseline.isPredictionsFile) {
    json["top3"] = serialize(accuracy.top3.estimateProportion());
    json["top10"] = serialize(accuracy.top10.estimateProportion());
    json["by_length"] = serialize(accuracy.top1ByLength);
  }
  return json;
}

/// Adds the fields of the whole file or of one of its groups to `json`.
void addScoreFields(const Report& report, const Scores& scores, OrderedJson& json) {
  const bool isWholeFile = &scores == &report.scores;
  const Accuracy& accuracy = scores.accuracy;
  const std::optional<double> bottomDecileMean = accuracy.top1.computeBottomDecileMean();
  json["swipes"] = accuracy.top1.swipeCount();
  json["people"] = accuracy.top1.participantCount();
  json["top1"] = serialize(accuracy.top1.estimateProportion());
  json["top3"] = serialize(accuracy.top3.estimateProportion());
  json["top10"] = serialize(accuracy.top10.estimateProportion());
  json["worst_tenth"] =
      bottomDecileMean ? OrderedJson(roundForOutput(*bottomDecileMean)) : OrderedJson();
  json["out_of_lexicon"] = scores.outOfLexiconCount;
  if (isWholeFile) json["added_targets"] = report.addedTargetCount;
  json["undecodable"] = scores.undecodableCount;
  if (isWholeFile) json["unlabelled"] = report.unlabeledCount;
  json["by_length"] = serialize(accuracy.top1ByLength);
  for (const auto& [baseline, comparison] : std::views::zip(report.baselines, scores.comparisons))
    json[baseline.isPredictionsFile ? "predictions" : "against"] = serialize(baseline, comparison);
}

std::string dumpJson(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

}  // namespace

std::string formatJson(const Report& report) {
  OrderedJson json{{"version", 1}, {"file", report.file}};
  addScoreFields(report, report.scores, json);
  if (report.misses) {
    OrderedJson& misses = json["misses"] = OrderedJson::array();
    for (const Miss& miss : *report.misses) misses.push_back(serialize(miss));
  }
  if (report.groupField.empty()) return dumpJson(json) + '\n';

  // Groups are appended as text, because a tree of all of them would be several times larger.
  json["by"] = report.groupField;
  std::string text = dumpJson(json);
  text.pop_back();
  text += R"(,"groups":[)";
  const char* separator = "";
  for (const auto& [name, scores] : report.groups) {
    OrderedJson group{{"name", name.empty() ? OrderedJson() : OrderedJson(name)}};
    addScoreFields(report, scores, group);
    text += std::exchange(separator, ",") + dumpJson(group);
  }
  text += "]}\n";
  return text;
}

}  // namespace anyswipe::cli
