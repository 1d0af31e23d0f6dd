#include "collector/store/participants.h"

#include <algorithm>
#include <utility>

#include "collector/base/crypto.h"
#include "collector/store/migration.h"
#include "collector/store/trials.h"

namespace anyswipe::collector {
namespace {

/// For this long after the start of its hour, an enrollment without a session occupies its order.
constexpr std::int64_t kEnrollmentTimeoutMs = 3 * kMsPerHour;

/// Counts the rows that exist, so the order of a withdrawn, excluded or absent participant is
/// assigned again.
std::size_t findLeastUsedOrder(Database& database, const StudyDesign& design, std::int64_t nowMs) {
  // The count of active participants, then of all who are not excluded.
  std::vector<std::pair<std::int64_t, std::int64_t>> counts(design.listOrders().size());
  const std::string designId = design.computeId();
  for (Query row = database.query(
           R"(SELECT order_index, sum(has_session OR enrolled > ?), count(*)
              FROM included_participants WHERE design = ? GROUP BY order_index)",
           nowMs - kEnrollmentTimeoutMs, designId);
       row.next();) {
    counts.at(row.getInteger(0)) = {row.getInteger(1), row.getInteger(2)};
  }
  return std::ranges::min_element(counts) - counts.begin();
}

/// Random, so that it reveals neither the receipt nor the time of enrollment. The prefix keeps a
/// spreadsheet from reading it as a number.
std::string generateParticipantId(Database& database) {
  while (true) {
    std::string id = 'P' + generateRandomToken(4);
    if (!database.queryInteger("SELECT 1 FROM participants WHERE public_id = ?", id)) return id;
  }
}

}  // namespace

std::optional<std::int64_t> findParticipantRowId(Database& database, const std::string& donor,
                                                 const StudyDesign& design) {
  return database.queryInteger(
      R"(SELECT participants.id FROM participants JOIN donors ON donors.id = donor
         WHERE hash = ? AND design = ?)",
      donor, design.computeId());
}

ParticipantRecord selectParticipant(Database& database, std::int64_t rowId, DesignCache& designs) {
  Query row = database.query(
      "SELECT public_id, order_index, consent FROM participants WHERE id = ?", rowId);
  row.next();
  ParticipantRecord participant{.publicId = std::string(row.getText(0)),
                                .orderIndex = static_cast<std::size_t>(row.getInteger(1)),
                                .consentRowId = row.getInteger(2),
                                .design = designs.findDesign(database, row.getInteger(2)),
                                .sessions = {}};
  for (Query session = database.query(
           R"(SELECT id, condition_index, counted, excluded IS 1 FROM sessions
              WHERE participant = ? ORDER BY id)",
           rowId);
       session.next();) {
    participant.sessions.push_back(
        {.rowId = session.getInteger(0),
         .conditionIndex = static_cast<std::size_t>(session.getInteger(1)),
         .isFlagged = session.getInteger(2) == 0,
         .isExcluded = session.getInteger(3) != 0,
         .trials = selectTrials(database, session.getInteger(0))});
  }
  return participant;
}

std::int64_t upsertParticipant(Database& database, const std::string& donor,
                               const StudyDesign& design, std::int64_t consentRowId,
                               std::optional<std::size_t> startedOrder, std::int64_t nowMs) {
  if (const auto id = findParticipantRowId(database, donor, design)) {
    database.execute(
        R"(UPDATE participants SET consent = max(consent, ?2),
             order_index = iif(EXISTS (SELECT 1 FROM sessions WHERE participant = ?1), order_index,
                               ifnull(?3, order_index))
           WHERE id = ?1)",
        id, consentRowId, startedOrder);
    return *id;
  }
  database.execute("INSERT OR IGNORE INTO donors (hash) VALUES (?)", donor);
  database.execute(
      R"(INSERT INTO participants (public_id, donor, design, consent, order_index, enrolled)
         VALUES (?, (SELECT id FROM donors WHERE hash = ?), ?, ?, ?, ?))",
      generateParticipantId(database), donor, design.computeId(), consentRowId,
      startedOrder ? *startedOrder : findLeastUsedOrder(database, design, nowMs),
      nowMs - nowMs % kMsPerHour);
  return database.getLastRowId();
}

void deleteExpiredParticipants(Database& database, std::int64_t nowMs) {
  database.execute(
      R"(DELETE FROM participants
         WHERE enrolled + ? * (SELECT retention_days FROM documents WHERE id = consent) <= ?
           AND NOT EXISTS (SELECT 1 FROM sessions WHERE participant = participants.id))",
      kMsPerDay, nowMs);
  if (database.getChangedRowCount() == 0) return;
  database.execute(
      R"(DELETE FROM donors WHERE id NOT IN (SELECT donor FROM sessions)
                              AND id NOT IN (SELECT donor FROM participants))");
}

}  // namespace anyswipe::collector
