#include "collector/store/queries.h"

#include "collector/store/points.h"
#include "collector/store/trials.h"

namespace anyswipe::collector {
namespace {

std::string getString(const Query& row, int column) { return std::string(row.getText(column)); }

std::optional<std::string> getNullableString(const Query& row, int column) {
  return row.isNull(column) ? std::nullopt : std::optional(getString(row, column));
}

ReviewStatus getReviewStatus(const Query& row, int column) {
  if (row.isNull(column)) return ReviewStatus::kClear;
  return row.getInteger(column) != 0 ? ReviewStatus::kExclude : ReviewStatus::kInclude;
}

}  // namespace

std::optional<std::int64_t> findConsent(Database& database, std::string_view version) {
  return database.queryInteger("SELECT id FROM documents WHERE version = ? AND kind = 'consent'",
                               version);
}

std::optional<SessionRecord> selectSession(Database& database, std::string_view sessionId) {
  Query row = database.query(
      R"(SELECT sessions.id, key, donor, version, language, json, board, name, pointer, screen,
                sampling_hz, board_width, board_height, board_position, answers, started,
                clock_shift, swipes, distance_sum / scored, flag, verdict, as_trial, by_donor,
                excluded, (SELECT public_id FROM participants WHERE id = participant),
                condition_index
         FROM sessions JOIN documents ON documents.id = consent
         JOIN layouts ON layouts.id = layout LEFT JOIN board_names USING (board)
         JOIN session_exclusions ON session = sessions.id
         WHERE public_id = ?)",
      sessionId);
  if (!row.next()) return std::nullopt;
  return SessionRecord{
      .rowId = row.getInteger(0),
      .publicId = std::string(sessionId),
      .key = getString(row, 1),
      .donorRowId = row.getInteger(2),
      .consentVersion = getString(row, 3),
      .language = getString(row, 4),
      .layoutJson = getString(row, 5),
      .geometryHash = getString(row, 6),
      .layoutName = getNullableString(row, 7),
      .pointer = getString(row, 8),
      .screen = getString(row, 9),
      .samplingHz = row.getInteger(10),
      .boardWidth = row.getInteger(11),
      .boardHeight = row.getInteger(12),
      .boardPosition = getString(row, 13),
      .answersJson = getString(row, 14),
      .startedAtMs = row.getInteger(15),
      .clockShiftMs = row.getInteger(16),
      .swipeCount = row.getInteger(17),
      .meanDistance = row.isNull(18) ? std::nullopt : std::optional(row.getReal(18)),
      .flag = getNullableString(row, 19),
      .reviewStatus = getReviewStatus(row, 20),
      .isExcludedAsTrial = row.getInteger(21) != 0,
      .isDonorExcluded = row.getInteger(22) != 0,
      .isExcluded = row.isNull(23) ? std::nullopt : std::optional(row.getInteger(23) != 0),
      .participantId = getNullableString(row, 24),
      .conditionIndex = static_cast<std::size_t>(row.getInteger(25))};
}

std::vector<SessionRecord> selectDonorSessions(Database& database, std::int64_t donorRowId) {
  std::vector<SessionRecord> sessions;
  Query row =
      database.query("SELECT public_id FROM sessions WHERE donor = ? ORDER BY id", donorRowId);
  while (row.next()) sessions.push_back(*selectSession(database, row.getText(0)));
  return sessions;
}

std::vector<SessionListEntry> selectSessions(Database& database, SessionFilter filter,
                                             std::int64_t beforeRowId, std::size_t maxCount) {
  std::vector<SessionListEntry> entries;
  Query row = database.query(
      R"(SELECT public_id, (SELECT count(*) FROM sessions AS other WHERE other.donor = sessions.donor)
         FROM sessions WHERE id < ? AND (NOT ? OR flag IS NOT NULL) AND (NOT ? OR excluded)
         ORDER BY id DESC LIMIT ?)",
      beforeRowId, filter == SessionFilter::kFlagged, filter == SessionFilter::kExcluded, maxCount);
  while (row.next()) {
    entries.push_back({*selectSession(database, row.getText(0)), row.getInteger(1)});
  }
  return entries;
}

std::vector<SwipeRecord> selectSwipes(Database& database, std::string_view sessionId,
                                      std::int64_t afterRowId, std::size_t maxCount) {
  std::vector<SwipeRecord> swipes;
  Query row = database.query(
      R"(SELECT swipes.id, key, version, item, sentence, word, word_index, timestamp, orientation,
                distance, points, block, trial_index
         FROM swipes JOIN documents ON documents.id = prompt_set
         WHERE session = (SELECT id FROM sessions WHERE public_id = ?) AND swipes.id > ?
         ORDER BY swipes.id LIMIT ?)",
      sessionId, afterRowId, maxCount);
  while (row.next()) {
    swipes.push_back(
        {.rowId = row.getInteger(0),
         .key = getString(row, 1),
         .promptSetVersion = getString(row, 2),
         .itemIndex = row.getInteger(3),
         .sentence = getString(row, 4),
         .word = getString(row, 5),
         .wordIndex = row.getInteger(6),
         .timestampMs = row.getInteger(7),
         .orientation = getString(row, 8),
         .distance = row.getReal(9),
         .points = unpackPoints(row.getText(10)),
         .slot = row.isNull(11) ? std::nullopt : std::optional(getTrialSlot(row, 11))});
  }
  return swipes;
}

Progress selectProgress(Database& database) {
  Progress progress;
  progress.swipeCount = *database.queryInteger("SELECT swipes FROM total");
  progress.donorCount =
      *database.queryInteger("SELECT count(DISTINCT donor) FROM sessions WHERE counted");
  Query row = database.query(
      R"(SELECT language, name, sum(swipes) AS total, count(DISTINCT donor)
         FROM sessions JOIN layouts ON layouts.id = layout LEFT JOIN board_names USING (board)
         WHERE counted GROUP BY language, name ORDER BY total DESC, language, name)");
  while (row.next()) {
    progress.groups.push_back(
        {getString(row, 0), getNullableString(row, 1), row.getInteger(2), row.getInteger(3)});
  }
  return progress;
}

std::optional<Coverage> selectCoverage(Database& database, std::string_view promptSetVersion) {
  const auto promptSetId = database.queryInteger(
      "SELECT id FROM documents WHERE version = ? AND kind != 'consent'", promptSetVersion);
  if (!promptSetId) return std::nullopt;
  Coverage coverage;
  Query row = database.query(
      "SELECT item, swipes FROM coverage WHERE prompt_set = ? AND swipes > 0", promptSetId);
  while (row.next()) coverage[row.getInteger(0)] = row.getInteger(1);
  return coverage;
}

}  // namespace anyswipe::collector
