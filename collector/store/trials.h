#pragma once

#include "collector/store/database.h"
#include "collector/store/records.h"

namespace anyswipe::collector {

/// Reads the block from `column`, and the trial index from the next one.
TrialSlot getTrialSlot(const Query& row, int column);

/// Returns a session's phrases. Those of a donation task are derived from its swipes: each swipe is
/// an event that adds its prompted word to the text.
std::vector<TrialRecord> selectTrials(Database& database, std::int64_t sessionRowId);

}  // namespace anyswipe::collector
