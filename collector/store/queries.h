// The SQL of Store's read methods, which store.h documents.
#pragma once

#include "collector/store/database.h"
#include "collector/store/records.h"

namespace anyswipe::collector {

/// Returns the row id of the consent document with `version`.
std::optional<std::int64_t> findConsent(Database& database, std::string_view version);
std::optional<SessionRecord> selectSession(Database& database, std::string_view sessionId);
std::vector<SessionRecord> selectDonorSessions(Database& database, std::int64_t donorRowId);
std::vector<SessionListEntry> selectSessions(Database& database, SessionFilter filter,
                                             std::int64_t beforeRowId, std::size_t maxCount);
std::vector<SwipeRecord> selectSwipes(Database& database, std::string_view sessionId,
                                      std::int64_t afterRowId, std::size_t maxCount);
Progress selectProgress(Database& database);
std::optional<Coverage> selectCoverage(Database& database, std::string_view promptSetVersion);

}  // namespace anyswipe::collector
