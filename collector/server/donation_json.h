// The JSON representations of a donation, as docs/reference/collector-api.md describes them.
#pragma once

#include <span>

#include "collector/server/message.h"
#include "collector/store/store.h"

namespace anyswipe::collector {

/// Returns the body of GET api/donation.
Json donationToJson(std::span<const SessionRecord> sessions);

/// Returns the body of GET and POST api/participant.
Json enrollmentToJson(const ParticipantRecord& participant);

/// Writes the swipes and trials of `sessionIds` as JSON Lines, until `write` returns false. No
/// transaction is open while `write` runs, and swipes that are erased meanwhile are omitted.
void writeDonationLines(const Store& store, std::span<const std::string> sessionIds,
                        const BodyWriter& write);

}  // namespace anyswipe::collector
