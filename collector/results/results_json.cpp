#include "collector/results/results_json.h"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace anyswipe::collector {
namespace {

using GetMetrics = std::function<EntryMetrics(const ParticipantResults&)>;

/// Returns the mean of `values` with its 95% confidence interval, by Student's t distribution.
Json computeInterval(const std::vector<double>& values) {
  Json interval{
      {"participants", values.size()}, {"mean", nullptr}, {"low", nullptr}, {"high", nullptr}};
  if (values.empty()) return interval;
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  interval["mean"] = mean;
  if (values.size() == 1) return interval;
  double sumOfSquares = 0;
  for (const double value : values) sumOfSquares += (value - mean) * (value - mean);
  const double margin = quantile(boost::math::students_t(count - 1), 0.975) *
                        std::sqrt(sumOfSquares / (count - 1) / count);
  interval["low"] = mean - margin;
  interval["high"] = mean + margin;
  return interval;
}

/// Adds to `fields` an interval for each metric, over the participants for whom it is defined.
Json addIntervals(Json fields, const StudyResults& study, const GetMetrics& getMetrics) {
  std::array<std::vector<double>, kEntryMetricNames.size()> values;
  for (const ParticipantResults& participant : study.participants) {
    const EntryMetrics metrics = getMetrics(participant);
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      if (metrics[i]) values[i].push_back(*metrics[i]);
    }
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    fields[kEntryMetricNames[i]] = computeInterval(values[i]);
  }
  return fields;
}

/// Returns the means of one block, or without `blockIndex`, of the whole condition.
EntryMetrics findMeans(const ParticipantResults& participant, std::size_t conditionIndex,
                       std::optional<std::size_t> blockIndex = std::nullopt) {
  const auto condition = participant.conditions.find(conditionIndex);
  if (condition == participant.conditions.end()) return {};
  if (!blockIndex) return condition->second.total.means.computeMeans();
  const auto block = condition->second.blocks.find(*blockIndex);
  if (block == condition->second.blocks.end()) return {};
  return block->second.means.computeMeans();
}

Json summarizeCondition(const StudyResults& study, std::size_t conditionIndex) {
  Json blocks = Json::array();
  for (std::size_t blockIndex = 1; blockIndex <= study.design->blockCount; ++blockIndex) {
    blocks.push_back(
        addIntervals({{"block", blockIndex}}, study, [&](const ParticipantResults& participant) {
          return findMeans(participant, conditionIndex, blockIndex);
        }));
  }
  return addIntervals({{"condition", conditionIndex}, {"blocks", std::move(blocks)}}, study,
                      [&](const ParticipantResults& participant) {
                        return findMeans(participant, conditionIndex);
                      });
}

Json compareConditions(const StudyResults& study, std::size_t baselineIndex,
                       std::size_t conditionIndex) {
  const auto computeDifferences = [&](const ParticipantResults& participant) {
    const EntryMetrics baseline = findMeans(participant, baselineIndex);
    const EntryMetrics condition = findMeans(participant, conditionIndex);
    EntryMetrics differences;
    for (std::size_t i = 0; i < differences.size(); ++i) {
      if (baseline[i] && condition[i]) differences[i] = *condition[i] - *baseline[i];
    }
    return differences;
  };
  return addIntervals({{"baseline", baselineIndex}, {"condition", conditionIndex}}, study,
                      computeDifferences);
}

Json addPhraseResults(Json fields, const PhraseResults& phrases) {
  fields.update(phrases.means.toJson());
  fields["flagged_phrases"] = phrases.flaggedCount;
  return fields;
}

Json participantToJson(const ParticipantResults& participant) {
  Json conditions = Json::array();
  for (const auto& [conditionIndex, results] : participant.conditions) {
    Json blocks = Json::array();
    for (const auto& [blockIndex, phrases] : results.blocks) {
      blocks.push_back(addPhraseResults({{"block", blockIndex}}, phrases));
    }
    conditions.push_back(addPhraseResults({{"condition", conditionIndex},
                                           {"position", results.position},
                                           {"blocks", std::move(blocks)}},
                                          results.total));
  }
  return {{"participant", participant.publicId},
          {"order", participant.orderIndex},
          {"conditions", std::move(conditions)}};
}

}  // namespace

Json studyResultsToJson(const StudyResults& study) {
  const StudyDesign& design = *study.design;
  Json json{{"design", study.designId},      {"task", design.getTaskName()},
            {"blocks", design.blockCount},   {"phrases", design.phraseCount},
            {"participants", Json::array()}, {"comparisons", Json::array()}};
  for (const ConditionOrder& order : design.listOrders()) {
    const auto participantCount =
        std::ranges::count_if(study.participants, [&](const ParticipantResults& participant) {
          return participant.orderIndex == json["orders"].size() && !participant.conditions.empty();
        });
    json["orders"].push_back({{"conditions", order}, {"participants", participantCount}});
  }
  for (const ParticipantResults& participant : study.participants) {
    if (participant.conditions.empty()) continue;
    json["participants"].push_back(participantToJson(participant));
  }
  for (std::size_t i = 0; i < design.conditions.size(); ++i) {
    json["conditions"].push_back(design.conditions[i].name);
    json["summary"].push_back(summarizeCondition(study, i));
    for (std::size_t j = i + 1; j < design.conditions.size(); ++j) {
      json["comparisons"].push_back(compareConditions(study, i, j));
    }
  }
  return json;
}

}  // namespace anyswipe::collector
