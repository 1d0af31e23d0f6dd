#pragma once

#include <map>
#include <set>
#include <string>

#include "collector/design/study_design.h"
#include "collector/export/rows.h"
#include "collector/store/records.h"

namespace anyswipe::collector {

/// A session's participant and condition, in a study with conditions.
struct SessionLink {
  const StudyDesign& design;
  std::string participantId;
  std::size_t orderIndex = 0;
  std::size_t conditionIndex = 0;
  std::int64_t participantRowId = 0;
};

/// The trials that are in the results: by session row id, indices into selectTrials' result.
using CountedTrialIndices = std::map<std::int64_t, std::set<std::size_t>>;

/// The result has an entry for each session of `participant`.
CountedTrialIndices listCountedTrialIndices(const ParticipantRecord& participant);

/// Returns the lines of metadata/trials.jsonl for the phrases of `session`, on its shifted clock.
std::string formatTrialLines(Database& database, const ExportedSession& session,
                             const SessionLink& link, const std::set<std::size_t>& countedIndices);

}  // namespace anyswipe::collector
