#include "collector/store/uploads.h"

#include <fmt/format.h>

#include "collector/base/crypto.h"
#include "collector/base/key_geometry.h"
#include "collector/store/erasure.h"
#include "collector/store/migration.h"
#include "collector/store/participants.h"
#include "collector/store/points.h"
#include "collector/store/queries.h"
#include "collector/upload/plausibility.h"
#include "core/corpus/distance.h"
#include "core/layout/layout_json.h"

namespace anyswipe::collector {
namespace {

/// Each session reserves a block of this many exported row ids.
constexpr std::size_t kMaxSessionSwipeCount = 1 << 20;
/// The limit of a participant's records of one phrase, or in a donation task, of one of its words.
constexpr std::int64_t kMaxAttemptCount = 20;

/// A session's running statistics, as stored in its row.
struct SessionStats {
  std::int64_t id = 0;
  std::size_t swipeCount = 0;
  std::size_t impossibleCount = 0;
  std::size_t replayedCount = 0;
  std::size_t scoredCount = 0;
  double distanceSum = 0;
  double lastStartMs = 0;
  double lastEndMs = 0;

  void addSwipe(const DonatedSwipe& swipe, bool isReplayed) {
    // A frozen timestamp may date from an earlier swipe, so it gives no interval to compare.
    const bool isTimed = !findFrozenTime(swipe.points);
    const double startMs = isTimed ? swipe.points.front().t : 0;
    const double endMs = isTimed ? swipe.points.back().t : 0;
    // A swipe that is uploaded late may end before the last one starts, which is not an overlap.
    const bool overlapsPrevious = swipeCount > 0 && startMs < lastEndMs && lastStartMs < endMs;
    ++swipeCount;
    if (swipe.isImpossible || overlapsPrevious) ++impossibleCount;
    if (isReplayed) ++replayedCount;
    if (swipe.distance < kUnscoredDistance) {
      ++scoredCount;
      distanceSum += swipe.distance;
    }
    lastStartMs = startMs;
    lastEndMs = endMs;
  }

  [[nodiscard]] std::optional<std::string_view> computeFlag() const {
    if (isSuspect(replayedCount, swipeCount)) return "replayed";
    if (isSuspect(impossibleCount, swipeCount)) return "impossible";
    return std::nullopt;
  }
};

std::optional<std::size_t> getConditionIndex(const DonatedSession& session) {
  return session.study ? std::optional(session.study->conditionIndex) : std::nullopt;
}

/// Only the fields that affect the swipes' interpretation must match the stored session.
std::optional<SessionStats> findSessionStats(Database& database, const std::string& donor,
                                             const PackedUpload& packed, std::int64_t consent) {
  const DonatedSession& session = packed.upload.session;
  Query row = database.query(
      R"(SELECT consent = ? AND language = ? AND board = ? AND board_width = ? AND board_height = ?
                AND board_position = ? AND condition_index IS ?,
                sessions.id, swipes, impossible, replayed, scored, distance_sum, last_down, last_up
         FROM sessions JOIN donors ON donors.id = donor JOIN layouts ON layouts.id = layout
         WHERE donors.hash = ? AND key = ?)",
      consent, session.language, packed.geometryHash, session.boardWidth, session.boardHeight,
      session.boardPosition, getConditionIndex(session), donor, session.key);
  if (!row.next()) return std::nullopt;
  if (row.getInteger(0) == 0) {
    throw StoreError(StoreError::kBadSession,
                     "the session's key was sent before with another consent, language or board");
  }
  const auto getCount = [&](int column) {
    return static_cast<std::size_t>(row.getInteger(column));
  };
  return SessionStats{row.getInteger(1), getCount(2),    getCount(3),    getCount(4),
                      getCount(5),       row.getReal(6), row.getReal(7), row.getReal(8)};
}

/// Returns an offset that moves `startMs` to a random time in 2020, to hide the real date.
std::int64_t generateClockShift(std::int64_t startMs) {
  constexpr std::int64_t kStartOf2020Ms = 1'577'836'800'000;
  return kStartOf2020Ms + generateRandomInteger(366) * kMsPerDay +
         generateRandomInteger(kMsPerDay) - startMs;
}

/// Random, because sequential ids would let one donor date another's rows by their own. Ids stay
/// below 2^53, so that JavaScript reads them exactly.
std::int64_t generateFirstRowId(Database& database) {
  while (true) {
    const auto id =
        static_cast<std::int64_t>(generateRandomInteger(UINT32_MAX) * kMaxSessionSwipeCount);
    if (!database.queryInteger("SELECT 1 FROM sessions WHERE first_row_id = ?", id)) return id;
  }
}

/// `timestampMs` is a time of the session, by the donor's clock.
SessionStats insertSession(Database& database, const std::string& donor, const PackedUpload& packed,
                           std::int64_t consent, std::int64_t timestampMs, std::int64_t nowMs) {
  const DonatedSession& session = packed.upload.session;
  std::optional<std::int64_t> participant;
  if (session.study) {
    participant = upsertParticipant(database, donor, *session.study->design, consent,
                                    session.study->orderIndex, nowMs);
  }
  const std::string layout = writeLayoutJson(session.layout);
  const std::string layoutHash = sha256Hex(layout);
  database.execute("INSERT OR IGNORE INTO donors (hash) VALUES (?)", donor);
  database.execute("INSERT OR IGNORE INTO layouts (hash, board, json) VALUES (?, ?, ?)", layoutHash,
                   packed.geometryHash, layout);
  database.execute(
      R"(INSERT INTO sessions (donor, layout, public_id, key, consent, language, pointer, screen,
                               sampling_hz, board_width, board_height, board_position, answers,
                               started, clock_shift, first_row_id, participant, condition_index)
         VALUES ((SELECT id FROM donors WHERE hash = ?), (SELECT id FROM layouts WHERE hash = ?),
                 ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
      donor, layoutHash, "anon-session-" + generateUuid(), session.key, consent, session.language,
      session.pointer, session.screen, session.samplingHz, session.boardWidth, session.boardHeight,
      session.boardPosition, Json(session.answers).dump(), nowMs - nowMs % kMsPerHour,
      generateClockShift(timestampMs), generateFirstRowId(database), participant,
      getConditionIndex(session));
  return {.id = database.getLastRowId()};
}

void insertSwipe(Database& database, SessionStats& stats, const DonatedSwipe& swipe,
                 std::int64_t promptSet, std::string_view points) {
  const bool isReplayed =
      swipe.fingerprint &&
      database.queryInteger(R"(SELECT 1 FROM swipes JOIN session_exclusions USING (session)
                          WHERE fingerprint = ? AND NOT as_trial)",
                            *swipe.fingerprint);
  database.execute(
      R"(INSERT INTO swipes (session, key, prompt_set, item, sentence, word, word_index, timestamp,
                             orientation, distance, fingerprint, points, block, trial_index)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
      stats.id, swipe.key, promptSet, swipe.itemIndex, swipe.sentence, swipe.word, swipe.wordIndex,
      swipe.timestampMs, swipe.orientation, swipe.distance, swipe.fingerprint, Blob{points},
      swipe.slot ? std::optional(swipe.slot->blockIndex) : std::nullopt,
      swipe.slot ? std::optional(swipe.slot->trialIndex) : std::nullopt);
  stats.addSwipe(swipe, isReplayed);
}

/// `points` are the packed points of the trial's swipes.
void insertTrial(Database& database, SessionStats& stats, const DonatedTrial& trial,
                 std::int64_t promptSet, std::span<const std::string> points) {
  database.execute(
      R"(INSERT INTO trials (session, key, block, trial_index, prompt_set, presented, events)
         VALUES (?, ?, ?, ?, ?, ?, ?))",
      stats.id, trial.key, trial.slot.blockIndex, trial.slot.trialIndex, promptSet,
      trial.presentedText, trial.eventsJson);
  for (std::size_t i = 0; i < trial.swipes.size(); ++i) {
    insertSwipe(database, stats, trial.swipes[i], promptSet, points[i]);
  }
}

/// Returns the number of stored records of a phrase, over all of the participant's sessions. With
/// `wordIndex`, it counts the swipes of that word.
std::int64_t countAttempts(Database& database, std::int64_t participantRowId,
                           std::size_t conditionIndex, const TrialSlot& slot,
                           std::optional<std::size_t> wordIndex) {
  if (wordIndex) {
    return *database.queryInteger(
        R"(SELECT count(*) FROM sessions CROSS JOIN swipes ON sessions.id = session
           WHERE participant = ? AND condition_index = ? AND block = ? AND trial_index = ?
             AND word_index = ?)",
        participantRowId, conditionIndex, slot.blockIndex, slot.trialIndex, *wordIndex);
  }
  return *database.queryInteger(
      R"(SELECT count(*) FROM sessions CROSS JOIN trials ON sessions.id = session
         WHERE participant = ? AND condition_index = ? AND block = ? AND trial_index = ?)",
      participantRowId, conditionIndex, slot.blockIndex, slot.trialIndex);
}

void saveSessionStats(Database& database, const SessionStats& stats) {
  database.execute(
      R"(UPDATE sessions SET swipes = ?, impossible = ?, replayed = ?, scored = ?, distance_sum = ?,
                             last_down = ?, last_up = ?, flag = ? WHERE id = ?)",
      stats.swipeCount, stats.impossibleCount, stats.replayedCount, stats.scoredCount,
      stats.distanceSum, stats.lastStartMs, stats.lastEndMs, stats.computeFlag(), stats.id);
}

}  // namespace

PackedUpload::PackedUpload(const Upload& validated)
    : upload(validated), geometryHash(hashKeyGeometry(validated.session.layout)) {
  for (const DonatedSwipe& swipe : upload.swipes) points.push_back(packPoints(swipe.points));
  for (const DonatedTrial& trial : upload.trials) {
    std::vector<std::string>& packedPoints = trialPoints.emplace_back();
    for (const DonatedSwipe& swipe : trial.swipes) packedPoints.push_back(packPoints(swipe.points));
  }
}

void enforceGoalAndStorageLimit(Database& database, const UploadLimits& limits) {
  const auto queryCount = [&](const char* sql) {
    return static_cast<std::uint64_t>(*database.queryInteger(sql));
  };
  if (limits.goal && queryCount("SELECT swipes FROM total") >= *limits.goal) {
    throw StoreError(StoreError::kClosed, "the study has reached its goal");
  }
  if (!limits.maxStorageBytes) return;
  const std::uint64_t usedPageCount =
      queryCount("PRAGMA page_count") - queryCount("PRAGMA freelist_count");
  if (usedPageCount * queryCount("PRAGMA page_size") >= *limits.maxStorageBytes) {
    throw StoreError(StoreError::kStorageFull, "the collector has reached its storage limit");
  }
}

UploadResult insertUpload(Database& database, const std::string& donor, const PackedUpload& packed,
                          const UploadLimits& limits, std::int64_t nowMs) {
  const Upload& upload = packed.upload;
  throwIfWithdrawn(database, donor);
  const auto consent = findConsent(database, upload.session.consentVersion);
  if (!consent) throw StoreError(StoreError::kBadSession, "the session's consent is unknown");
  std::optional<SessionStats> stats = findSessionStats(database, donor, packed, *consent);
  if (!stats) throwIfExpired(database, donor, upload.session.key);

  // Trial swipes use none of a real study's quota.
  const std::size_t donatedCount = database
                                       .queryInteger(R"(SELECT sum(swipes)
                      FROM sessions JOIN donors ON donors.id = donor
                                    JOIN documents ON documents.id = consent
                      WHERE hash = ? AND is_trial = (SELECT is_trial FROM documents WHERE id = ?))",
                                                     donor, consent)
                                       .value_or(0);
  const std::size_t quota = std::min(limits.quota.value_or(SIZE_MAX), kMaxSessionSwipeCount);

  UploadResult result{.storedKeys = {}, .rejectedSwipes = upload.rejectedSwipes};
  // An enrolled participant may finish, or the goal would leave their conditions unpaired.
  UploadLimits donorLimits = limits;
  if (upload.session.study &&
      findParticipantRowId(database, donor, *upload.session.study->design)) {
    donorLimits.goal.reset();
  }
  const auto isAtAttemptLimit = [&](const std::optional<TrialSlot>& slot,
                                    std::optional<std::size_t> wordIndex) {
    const std::optional<SessionCondition>& study = upload.session.study;
    if (!study || !slot) return false;
    // An earlier item of this upload may have enrolled the donor.
    const auto participant = findParticipantRowId(database, donor, *study->design);
    return participant && countAttempts(database, *participant, study->conditionIndex, *slot,
                                        wordIndex) >= kMaxAttemptCount;
  };
  const auto rejectAttempt = [&](const std::string& key, std::string_view itemName) {
    result.rejectedSwipes.push_back(
        {key, "quota", fmt::format("the limit is {} attempts per {}", kMaxAttemptCount, itemName)});
  };
  std::size_t addedSwipeCount = 0;
  // Accepts or rejects a new swipe or trial. Returns the row id of its prompt set if it is
  // accepted.
  const auto acceptItem = [&](const std::string& key, const std::string& promptSetVersion,
                              std::size_t swipeCount,
                              std::int64_t timestampMs) -> std::optional<std::int64_t> {
    const auto promptSet = database.queryInteger(
        "SELECT id FROM documents WHERE version = ? AND kind != 'consent'", promptSetVersion);
    if (!promptSet) {
      result.rejectedSwipes.push_back({key, "bad_prompt", "the prompt set is unknown"});
      return std::nullopt;
    }
    if (donatedCount + addedSwipeCount + swipeCount > quota) {
      result.rejectedSwipes.push_back(
          {key, "quota", fmt::format("the study's quota is {} swipes per donor", quota)});
      return std::nullopt;
    }
    if (result.addedCount == 0) enforceGoalAndStorageLimit(database, donorLimits);
    if (!stats) stats = insertSession(database, donor, packed, *consent, timestampMs, nowMs);
    result.storedKeys.push_back(key);
    ++result.addedCount;
    addedSwipeCount += swipeCount;
    return promptSet;
  };
  for (std::size_t i = 0; i < upload.swipes.size(); ++i) {
    const DonatedSwipe& swipe = upload.swipes[i];
    if (stats && database.queryInteger("SELECT 1 FROM swipes WHERE session = ? AND key = ?",
                                       stats->id, swipe.key)) {
      result.storedKeys.push_back(swipe.key);
    } else if (isAtAttemptLimit(swipe.slot, swipe.wordIndex)) {
      rejectAttempt(swipe.key, "word");
    } else if (const auto promptSet =
                   acceptItem(swipe.key, swipe.promptSetVersion, 1, swipe.timestampMs)) {
      insertSwipe(database, *stats, swipe, *promptSet, packed.points[i]);
    }
  }
  for (std::size_t i = 0; i < upload.trials.size(); ++i) {
    const DonatedTrial& trial = upload.trials[i];
    if (stats && database.queryInteger("SELECT 1 FROM trials WHERE session = ? AND key = ?",
                                       stats->id, trial.key)) {
      result.storedKeys.push_back(trial.key);
    } else if (isAtAttemptLimit(trial.slot, std::nullopt)) {
      rejectAttempt(trial.key, "phrase");
    } else if (const auto promptSet =
                   acceptItem(trial.key, trial.promptSetVersion, trial.swipes.size(),
                              trial.timestampMs.value_or(nowMs))) {
      insertTrial(database, *stats, trial, *promptSet, packed.trialPoints[i]);
    }
  }
  if (result.addedCount > 0) saveSessionStats(database, *stats);
  return result;
}

}  // namespace anyswipe::collector
