#include "collector/store/erasure.h"

#include <set>

#include "collector/base/crypto.h"
#include "collector/store/migration.h"
#include "collector/store/store_error.h"

namespace anyswipe::collector {
namespace {

std::string hashSessionKey(std::string_view donor, std::string_view key) {
  return sha256Hex(std::string(donor).append(" ").append(key));
}

bool hasTombstone(Database& database, const std::string& hash) {
  return database.queryInteger("SELECT 1 FROM tombstones WHERE hash = ?", hash).has_value();
}

std::vector<std::string> listDonorSessionIds(Database& database, const std::string& donor) {
  std::vector<std::string> ids;
  for (Query row = database.query(
           "SELECT public_id FROM sessions JOIN donors ON donors.id = donor WHERE hash = ?", donor);
       row.next();) {
    ids.emplace_back(row.getText(0));
  }
  return ids;
}

/// A custom layout is its donor's data too, so it is deleted with the last session that uses it.
void eraseSession(Database& database, const std::string& id, std::string_view reason) {
  database.execute("INSERT OR IGNORE INTO erased_sessions VALUES (?, ?)", id, reason);
  const auto donor = database.queryInteger("SELECT donor FROM sessions WHERE public_id = ?", id);
  if (!donor) return;
  const auto layout = database.queryInteger("SELECT layout FROM sessions WHERE public_id = ?", id);
  database.execute("DELETE FROM sessions WHERE public_id = ?", id);
  database.execute(
      "DELETE FROM donors WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE donor = ?1)",
      donor);
  database.execute(
      "DELETE FROM layouts WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE layout = ?1)",
      layout);
}

std::vector<std::string> listSessionsToErase(Database& database, const Erasure& erasure) {
  std::vector<std::string> ids = erasure.sessions;
  // A restored database may have sessions of the donor that the deletion log does not list.
  if (erasure.isWithdrawal) ids.append_range(listDonorSessionIds(database, erasure.hash));
  return ids;
}

void applyErasure(Database& database, const Erasure& erasure) {
  for (const std::string& id : listSessionsToErase(database, erasure)) {
    eraseSession(database, id, erasure.reason());
  }
  // A participant who has no session is deleted with the donor's row.
  if (erasure.isWithdrawal) database.execute("DELETE FROM donors WHERE hash = ?", erasure.hash);
  database.execute("INSERT OR IGNORE INTO tombstones VALUES (?)", erasure.hash);
}

}  // namespace

void throwIfWithdrawn(Database& database, const std::string& donor) {
  if (hasTombstone(database, donor))
    throw StoreError(StoreError::kWithdrawn, "the donation was withdrawn");
}

void throwIfExpired(Database& database, const std::string& donor, const std::string& sessionKey) {
  if (hasTombstone(database, hashSessionKey(donor, sessionKey))) {
    throw StoreError(StoreError::kBadSession,
                     "the session has expired under its consent's retention_days");
  }
}

std::optional<std::int64_t> findDonor(Database& database, const std::string& donor) {
  throwIfWithdrawn(database, donor);
  return database.queryInteger("SELECT id FROM donors WHERE hash = ?", donor);
}

Withdrawal recordWithdrawal(Database& database, const std::filesystem::path& deletionLog,
                            const std::string& donor) {
  throwIfWithdrawn(database, donor);
  const auto swipeCount = database.queryInteger(
      R"(SELECT (SELECT ifnull(sum(swipes), 0) FROM sessions WHERE donor = donors.id)
         FROM donors WHERE hash = ?)",
      donor);
  const Erasure erasure{true, donor, listDonorSessionIds(database, donor)};
  appendToDeletionLog(deletionLog, {&erasure, 1});
  return {erasure, swipeCount};
}

std::size_t recordExpiries(Database& database, const std::filesystem::path& deletionLog,
                           std::int64_t nowMs) {
  std::set<std::string> recordedIds;
  for (const Erasure& erasure : selectPendingErasures(database, readDeletionLog(deletionLog))) {
    recordedIds.insert_range(listSessionsToErase(database, erasure));
  }
  std::vector<Erasure> erasures;
  for (Query row = database.query(
           R"(SELECT hash, key, public_id
              FROM sessions JOIN donors ON donors.id = donor JOIN documents ON documents.id = consent
              WHERE started + retention_days * ? <= ?)",
           kMsPerDay, nowMs);
       row.next();) {
    if (recordedIds.contains(std::string(row.getText(2)))) continue;
    erasures.push_back(
        {false, hashSessionKey(row.getText(0), row.getText(1)), {std::string(row.getText(2))}});
  }
  appendToDeletionLog(deletionLog, erasures);
  return erasures.size();
}

std::vector<Erasure> selectPendingErasures(Database& database, std::span<const Erasure> erasures) {
  // A withdrawal that failed and was retried has two records, and both are returned.
  std::vector<Erasure> pending;
  for (const Erasure& erasure : erasures) {
    if (!hasTombstone(database, erasure.hash)) pending.push_back(erasure);
  }
  return pending;
}

bool hasRowsToErase(Database& database, std::span<const Erasure> erasures) {
  for (const Erasure& erasure : erasures) {
    if (database.queryInteger("SELECT 1 FROM donors WHERE hash = ?", erasure.hash)) return true;
    for (const std::string& id : listSessionsToErase(database, erasure)) {
      if (database.queryInteger("SELECT 1 FROM sessions WHERE public_id = ?", id)) return true;
    }
  }
  return false;
}

void applyErasures(Database& database, std::span<const Erasure> erasures) {
  for (const Erasure& erasure : selectPendingErasures(database, erasures))
    applyErasure(database, erasure);
}

bool applyErasureBatch(Database& database, const Erasure& erasure, std::size_t maxRowCount) {
  for (const std::string& id : listSessionsToErase(database, erasure)) {
    const auto session = database.queryInteger("SELECT id FROM sessions WHERE public_id = ?", id);
    if (!session) continue;
    // The triggers need all of the session's swipes to subtract it from the running counts.
    database.execute("UPDATE sessions SET verdict = 1 WHERE id = ? AND verdict IS NOT 1", session);
    database.execute(
        "DELETE FROM swipes WHERE id IN (SELECT id FROM swipes WHERE session = ? LIMIT ?)", session,
        maxRowCount);
    if (database.getChangedRowCount() > 0) return false;
    database.execute(
        "DELETE FROM trials WHERE id IN (SELECT id FROM trials WHERE session = ? LIMIT ?)", session,
        maxRowCount);
    if (database.getChangedRowCount() == 0) eraseSession(database, id, erasure.reason());
    return false;
  }
  applyErasure(database, erasure);
  return true;
}

}  // namespace anyswipe::collector
