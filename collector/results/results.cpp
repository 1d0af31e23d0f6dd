#include "collector/results/results.h"

#include <algorithm>

#include "native/utf8proc_unicode.h"

namespace anyswipe::collector {
namespace {

/// Two devices can record the same phrase, and a change of orientation or pointer divides a donated
/// one between sessions. The first transcription counts, because a repetition is practiced. Of a
/// donated phrase, the longest part counts.
bool isPreferred(const TrialRecord& trial, const TrialRecord& other, const StudyDesign& design) {
  if (trial.events.empty() || other.events.empty()) return !trial.events.empty();
  if (!design.isTranscription && trial.events.size() != other.events.size()) {
    return trial.events.size() > other.events.size();
  }
  return trial.events.front()["start"] < other.events.front()["start"];
}

ParticipantResults computeParticipantResults(const ParticipantRecord& participant) {
  const StudyDesign& design = *participant.design;
  const ConditionOrder order = design.listOrders().at(participant.orderIndex);
  ParticipantResults results{participant.publicId, participant.orderIndex, {}};
  for (const auto& [key, counted] : selectCountedTrials(participant)) {
    const auto& [conditionIndex, slot] = key;
    if (!isMeasured(*counted.trial)) continue;
    ConditionResults& condition = results.conditions[conditionIndex];
    condition.position = std::ranges::find(order, conditionIndex) - order.begin();
    const EntryMetrics metrics = measureStoredTrial(*counted.trial, design, conditionIndex);
    for (PhraseResults* phrases : {&condition.total, &condition.blocks[slot.blockIndex]}) {
      phrases->means.add(metrics);
      if (counted.session->isFlagged) ++phrases->flaggedCount;
    }
  }
  return results;
}

}  // namespace

std::map<std::pair<std::size_t, TrialSlot>, CountedTrial> selectCountedTrials(
    const ParticipantRecord& participant) {
  std::map<std::pair<std::size_t, TrialSlot>, CountedTrial> countedTrials;
  for (const ParticipantRecord::Session& session : participant.sessions) {
    if (session.isExcluded) continue;
    for (const TrialRecord& trial : session.trials) {
      const auto [entry, isNew] = countedTrials.try_emplace({session.conditionIndex, trial.slot});
      CountedTrial& counted = entry->second;
      counted.isFinished |= trial.isFinished;
      if (isNew || isPreferred(trial, *counted.trial, *participant.design)) {
        counted.trial = &trial;
        counted.session = &session;
      }
    }
  }
  return countedTrials;
}

bool isMeasured(const TrialRecord& trial) {
  return trial.slot.blockIndex > 0 && !trial.events.empty();
}

EntryMetrics measureStoredTrial(const TrialRecord& trial, const StudyDesign& design,
                                std::size_t conditionIndex) {
  EntryMetrics metrics =
      measureTrial(trial.presentedText, readInputEvents(trial.events), nativeUnicode(),
                   design.conditions.at(conditionIndex).language);
  if (!design.isTranscription) {
    metrics[kCorrectedErrorRate] = metrics[kUncorrectedErrorRate] = std::nullopt;
  }
  return metrics;
}

std::vector<StudyResults> computeResults(const Store& store) {
  std::vector<StudyResults> studies;
  std::map<std::string, std::int64_t> newestConsentRowIds;
  store.forEachParticipant([&](const ParticipantRecord& participant) {
    std::string designId = participant.design->computeId();
    auto study = std::ranges::find(studies, designId, &StudyResults::designId);
    if (study == studies.end()) study = studies.insert(study, {designId, nullptr, {}});
    // A condition may have been renamed, so the names are those of the newest consent.
    if (std::int64_t& newest = newestConsentRowIds[designId]; participant.consentRowId > newest) {
      newest = participant.consentRowId;
      study->design = participant.design;
    }
    study->participants.push_back(computeParticipantResults(participant));
  });
  return studies;
}

}  // namespace anyswipe::collector
