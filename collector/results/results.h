// The speed and error rates of each participant of the studies with conditions.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "collector/store/store.h"
#include "core/corpus/text_entry/metrics.h"

namespace anyswipe::collector {

/// The measured phrases of one participant in a block or a condition.
struct PhraseResults {
  MetricMeans means;
  /// The number of phrases that are from flagged sessions.
  std::size_t flaggedCount = 0;
};

struct ConditionResults {
  /// The condition's index in the participant's order.
  std::size_t position = 0;
  PhraseResults total;
  /// By block index, without practice.
  std::map<std::size_t, PhraseResults> blocks;
};

struct ParticipantResults {
  std::string publicId;
  std::size_t orderIndex = 0;
  /// By condition index. Only conditions with a measured phrase are present.
  std::map<std::size_t, ConditionResults> conditions;
};

struct StudyResults {
  std::string designId;
  std::shared_ptr<const StudyDesign> design;
  /// In order of enrollment.
  std::vector<ParticipantResults> participants;
};

/// The record that counts for one phrase of a participant's schedule.
struct CountedTrial {
  const TrialRecord* trial = nullptr;
  const ParticipantRecord::Session* session = nullptr;
  /// Whether any record of the phrase is finished.
  bool isFinished = false;
};

/// Returns the counted trials by condition index and slot. They point into `participant`.
/// Excluded sessions are omitted, so their phrases can be repeated.
std::map<std::pair<std::size_t, TrialSlot>, CountedTrial> selectCountedTrials(
    const ParticipantRecord& participant);

/// Whether `trial` is neither practice nor skipped.
bool isMeasured(const TrialRecord& trial);

/// A donation task has no error rates, because nothing is decoded.
EntryMetrics measureStoredTrial(const TrialRecord& trial, const StudyDesign& design,
                                std::size_t conditionIndex);

/// Returns the results of each design that has participants, oldest first. Excluded sessions are
/// omitted.
std::vector<StudyResults> computeResults(const Store& store);

}  // namespace anyswipe::collector
