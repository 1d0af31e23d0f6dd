#include "collector/server/donation_json.h"

#include <algorithm>
#include <utility>

#include "collector/base/nullable_json.h"
#include "collector/results/results.h"

namespace anyswipe::collector {
namespace {

constexpr std::size_t kSwipesPerWrite = 100;

Json sessionToJson(const SessionRecord& session) {
  Json json{{"id", session.publicId},
            {"consent", session.consentVersion},
            {"language", session.language},
            {"layout", Json::parse(session.layoutJson)},
            {"board",
             {{"width", session.boardWidth},
              {"height", session.boardHeight},
              {"position", session.boardPosition}}},
            {"answers", Json::parse(session.answersJson)},
            {"swipes", session.swipeCount}};
  if (session.participantId) {
    json.update({{"participant", *session.participantId}, {"condition", session.conditionIndex}});
  }
  return json;
}

Json sessionToSetupJson(const SessionRecord& session) {
  Json setup = sessionToJson(session);
  setup.update({{"key", session.key},
                {"pointer", session.pointer},
                {"screen", session.screen},
                {"sampling_hz", session.samplingHz},
                {"started", session.startedAtMs},
                {"clock_shift", session.clockShiftMs},
                {"flag", toNullableJson(session.flag)},
                {"excluded", toNullableJson(session.isExcluded)}});
  return setup;
}

Json slotToJson(const TrialSlot& slot) {
  return {{"block", slot.blockIndex}, {"trial", slot.trialIndex}};
}

Json swipeToJson(const SwipeRecord& swipe, const std::string& sessionId) {
  Json json{{"version", 1},
            {"session", sessionId},
            {"key", swipe.key},
            {"prompt", {{"set", swipe.promptSetVersion}, {"item", swipe.itemIndex}}},
            {"sentence", swipe.sentence},
            {"word", swipe.word},
            {"word_idx", swipe.wordIndex},
            {"timestamp", swipe.timestampMs},
            {"orientation", swipe.orientation},
            {"distance", swipe.distance},
            {"data", pointsToJson(swipe.points)}};
  if (swipe.slot) json.update(slotToJson(*swipe.slot));
  return json;
}

Json trialToJson(const TrialRecord& trial, const std::string& sessionId) {
  Json json = slotToJson(trial.slot);
  json.update({{"version", 1},
               {"session", sessionId},
               {"key", trial.key},
               {"presented", trial.presentedText},
               {"events", trial.events}});
  return json;
}

/// Returns false if `write` does.
bool writeSessionLines(const Store& store, const SessionRecord& session, const BodyWriter& write) {
  bool isFirstLine = true;
  const auto formatLine = [&](Json line) {
    if (std::exchange(isFirstLine, false)) line["setup"] = sessionToSetupJson(session);
    return line.dump() + '\n';
  };
  for (std::int64_t lastRowId = 0;;) {
    std::string lines;
    for (const SwipeRecord& swipe :
         store.listSwipes(session.publicId, lastRowId, kSwipesPerWrite)) {
      lines += formatLine(swipeToJson(swipe, session.publicId));
      lastRowId = swipe.rowId;
    }
    if (lines.empty()) break;
    if (!write(lines)) return false;
  }
  return std::ranges::all_of(store.listTrials(session.publicId), [&](const TrialRecord& trial) {
    return trial.key.empty() || write(formatLine(trialToJson(trial, session.publicId)));
  });
}

}  // namespace

Json donationToJson(std::span<const SessionRecord> sessions) {
  Json sessionList = Json::array();
  std::int64_t swipeCount = 0;
  for (const SessionRecord& session : sessions) {
    sessionList.push_back(sessionToJson(session));
    // The page compares this count with the quota, which trial swipes do not use.
    if (!session.isExcludedAsTrial) swipeCount += session.swipeCount;
  }
  return {{"swipes", swipeCount}, {"sessions", std::move(sessionList)}};
}

Json enrollmentToJson(const ParticipantRecord& participant) {
  Json completed = Json::array();
  for (const auto& [key, counted] : selectCountedTrials(participant)) {
    if (!counted.isFinished) continue;
    const auto& [conditionIndex, slot] = key;
    Json phrase =
        entryMetricsToJson(measureStoredTrial(*counted.trial, *participant.design, conditionIndex));
    phrase.update(slotToJson(slot));
    phrase["condition"] = conditionIndex;
    completed.push_back(std::move(phrase));
  }
  return {{"participant", participant.publicId},
          {"design", participant.design->computeId()},
          {"order", participant.orderIndex},
          {"completed", std::move(completed)}};
}

void writeDonationLines(const Store& store, std::span<const std::string> sessionIds,
                        const BodyWriter& write) {
  for (const std::string& sessionId : sessionIds) {
    const std::optional<SessionRecord> session = store.findSession(sessionId);
    if (session && !writeSessionLines(store, *session, write)) return;
  }
}

}  // namespace anyswipe::collector
