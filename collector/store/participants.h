// The participants of studies with conditions. A participant is a donor's assignment to one order
// of one design, and is the only published link between sessions.
#pragma once

#include "collector/store/database.h"
#include "collector/store/design_cache.h"
#include "collector/store/records.h"

namespace anyswipe::collector {

std::optional<std::int64_t> findParticipantRowId(Database& database, const std::string& donor,
                                                 const StudyDesign& design);
/// `rowId` must exist.
ParticipantRecord selectParticipant(Database& database, std::int64_t rowId, DesignCache& designs);

/// Adds the donor to `design` unless they are in it, and returns the participant's row id.
/// `startedOrder` is an order that the page began without the server. It applies until the
/// participant has a session. Without it, a new participant gets the least used order.
std::int64_t upsertParticipant(Database& database, const std::string& donor,
                               const StudyDesign& design, std::int64_t consentRowId,
                               std::optional<std::size_t> startedOrder, std::int64_t nowMs);

/// Deletes each participant that has no session and is older than its consent's retention period.
void deleteExpiredParticipants(Database& database, std::int64_t nowMs);

}  // namespace anyswipe::collector
