// Withdrawal and expiry. Each is appended to the deletion log first, so that replaying the log
// completes an erasure that failed or was undone by a restore.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "collector/store/database.h"
#include "collector/store/deletion_log.h"

namespace anyswipe::collector {

void throwIfWithdrawn(Database& database, const std::string& donor);
void throwIfExpired(Database& database, const std::string& donor, const std::string& sessionKey);
/// Returns the donor's row id, or nullopt if they are unknown. Throws StoreError::kWithdrawn.
std::optional<std::int64_t> findDonor(Database& database, const std::string& donor);

struct Withdrawal {
  Erasure erasure;
  /// nullopt for an unknown donor.
  std::optional<std::size_t> swipeCount;
};

/// Appends the withdrawal to the deletion log. It is recorded for an unknown donor too, because
/// their first upload or their saved file may arrive later.
Withdrawal recordWithdrawal(Database& database, const std::filesystem::path& deletionLog,
                            const std::string& donor);
/// Appends the expired sessions that are not yet in the deletion log, and returns their count.
std::size_t recordExpiries(Database& database, const std::filesystem::path& deletionLog,
                           std::int64_t nowMs);

/// Returns the `erasures` that have not been applied to `database`.
std::vector<Erasure> selectPendingErasures(Database& database, std::span<const Erasure> erasures);
/// Whether `database` has any session or donor that `erasures` would delete.
bool hasRowsToErase(Database& database, std::span<const Erasure> erasures);
/// Skips erasures that are already applied. Supports every schema version, for backups.
void applyErasures(Database& database, std::span<const Erasure> erasures);
/// Deletes up to `maxRowCount` of the erasure's swipes or trials, or else one empty session.
/// Returns true once the erasure is completely applied. A partly deleted session is neither counted
/// nor exported.
bool applyErasureBatch(Database& database, const Erasure& erasure, std::size_t maxRowCount);

}  // namespace anyswipe::collector
