#include "core/layout_tools/reports.h"

#include <array>
#include <utility>

#include "core/layout/layout_json.h"

namespace anyswipe {
namespace {

double roundForReport(double value) { return std::round(value * 1e5) / 1e5; }

Json toRoundedArray(const auto& values) {
  Json list = Json::array();
  for (const double value : values) list.push_back(roundForReport(value));
  return list;
}

Json toJson(const Inspection::AlignedCandidate& aligned) {
  Json letters = Json::array();
  for (const auto& [letter, step, confidence] : aligned.letters) {
    letters.push_back(
        {{"letter", letter}, {"step", step}, {"confidence", roundForReport(confidence)}});
  }
  const ScoreParts& parts = aligned.candidate.parts;
  return {{"word", aligned.candidate.word},
          {"score", parts.total()},
          {"parts",
           {{"network", parts.network},
            {"geometry", parts.geometry},
            {"length", parts.length},
            {"frequency", parts.frequency},
            {"context", parts.context},
            {"personal", parts.personal}}},
          {"letters", letters}};
}

}  // namespace

Json toJson(const LayoutScore& score) {
  Json confusions = Json::array();
  for (const Confusion& confusion : score.confusions) {
    confusions.push_back({{"meant", confusion.expected},
                          {"read", confusion.predicted},
                          {"share", roundForReport(confusion.proportion)},
                          {"meant_keys", confusion.expectedKeys},
                          {"read_keys", confusion.predictedKeys}});
  }
  return {{"swipes", score.swipeCount},
          {"error_rate", roundForReport(score.errorRate.value)},
          {"error_low", roundForReport(score.errorRate.low)},
          {"error_high", roundForReport(score.errorRate.high)},
          {"unspellable", roundForReport(score.unspellableRate)},
          {"travel_mm", roundForReport(score.travelMm)},
          {"travel_keys", roundForReport(score.travelPitches)},
          {"words_per_minute", roundForReport(score.wordsPerMinute)},
          {"confusions", confusions},
          {"key_blame", toRoundedArray(score.keyErrorContribution)}};
}

Json toJson(const Optimizer::Result& best) {
  return {{"layout", Json::parse(writeLayoutJson(best.layout))},
          {"score", best.score ? toJson(*best.score) : Json()},
          {"start_score", best.initialScore ? toJson(*best.initialScore) : Json()}};
}

Json toJson(const Inspection& inspection) {
  Json steps = Json::array();
  for (const auto& [position, gate] : inspection.steps) {
    steps.push_back({{"x", roundForReport(position.x)},
                     {"y", roundForReport(position.y)},
                     {"gate", roundForReport(gate)}});
  }
  Json candidates = Json::array();
  for (const Inspection::AlignedCandidate& aligned : inspection.candidates)
    candidates.push_back(toJson(aligned));
  return {{"steps", steps},
          {"field",
           {{"columns", inspection.columnCount},
            {"rows", inspection.rowCount},
            {"values", toRoundedArray(inspection.field)}}},
          {"candidates", candidates}};
}

Json toJson(const TypingResult& result) {
  constexpr std::array kStateNames{"correct", "incorrect", "pending"};
  Json states = Json::array();
  for (const WordState state : result.wordStates)
    states.push_back(kStateNames.at(std::to_underlying(state)));
  return {{"words_per_minute", result.wordsPerMinute},
          {"error_rate", result.errorRate},
          {"word_states", states}};
}

}  // namespace anyswipe
