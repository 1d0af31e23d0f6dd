#include "collector/export/trial_lines.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "collector/results/results.h"
#include "collector/store/trials.h"

namespace anyswipe::collector {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// Returns the `id` that writeRows gives each swipe, by key.
std::map<std::string, std::int64_t> listRowIds(Database& database, const ExportedSession& session) {
  std::map<std::string, std::int64_t> ids;
  std::int64_t id = session.firstRowId;
  for (Query row =
           database.query("SELECT key FROM swipes WHERE session = ? ORDER BY id", session.rowId);
       row.next();) {
    ids.emplace(row.getText(0), id++);
  }
  return ids;
}

OrderedJson exportEvent(const Json& event, const std::map<std::string, std::int64_t>& rowIds,
                        std::int64_t clockShiftMs) {
  const auto shiftTime = [&](const Json& timeMs) {
    return std::llround(timeMs.get<double>()) + clockShiftMs;
  };
  OrderedJson exported{{"type", event["type"]},
                       {"start", shiftTime(event["start"])},
                       {"t", shiftTime(event["t"])},
                       {"text", event["text"]},
                       {"candidates", event["candidates"]},
                       {"row", nullptr},
                       {"data", OrderedJson::array()}};
  if (event.contains("swipe")) exported["row"] = rowIds.at(event["swipe"]);
  for (const Json& point : event.value("data", Json())) {
    exported["data"].push_back(
        {{"x", point["x"]}, {"y", point["y"]}, {"t", shiftTime(point["t"])}});
  }
  return exported;
}

}  // namespace

CountedTrialIndices listCountedTrialIndices(const ParticipantRecord& participant) {
  CountedTrialIndices indices;
  for (const ParticipantRecord::Session& session : participant.sessions) {
    indices.try_emplace(session.rowId);
  }
  for (const auto& [key, counted] : selectCountedTrials(participant)) {
    if (!isMeasured(*counted.trial)) continue;
    indices[counted.session->rowId].insert(counted.trial - counted.session->trials.data());
  }
  return indices;
}

std::string formatTrialLines(Database& database, const ExportedSession& session,
                             const SessionLink& link, const std::set<std::size_t>& countedIndices) {
  const std::map<std::string, std::int64_t> rowIds = listRowIds(database, session);
  const ConditionOrder order = link.design.listOrders().at(link.orderIndex);
  const OrderedJson sharedFields{
      {"participant", link.participantId},
      {"session", session.publicId},
      {"design", link.design.computeId()},
      {"task", link.design.getTaskName()},
      {"condition", link.design.conditions.at(link.conditionIndex).name},
      {"order", link.orderIndex + 1},
      {"position", std::ranges::find(order, link.conditionIndex) - order.begin() + 1}};
  std::string lines;
  std::size_t index = 0;
  for (const TrialRecord& trial : selectTrials(database, session.rowId)) {
    OrderedJson line = sharedFields;
    line["block"] = trial.slot.blockIndex;
    line["trial"] = trial.slot.trialIndex;
    line["counted"] = countedIndices.contains(index++);
    line["restarts"] = trial.events.empty() ? 0 : trial.events.front().value("restarts", 0);
    line["presented"] = trial.presentedText;
    line["transcribed"] = trial.events.empty() ? Json("") : trial.events.back()["text"];
    line.update(entryMetricsToJson(measureStoredTrial(trial, link.design, link.conditionIndex)));
    line["events"] = OrderedJson::array();
    for (const Json& event : trial.events) {
      line["events"].push_back(exportEvent(event, rowIds, session.clockShiftMs));
    }
    lines += line.dump() + '\n';
  }
  return lines;
}

}  // namespace anyswipe::collector
