// The persistent storage of donations: one SQLite database in the data directory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "collector/store/data_directory.h"
#include "collector/store/records.h"
#include "collector/store/store_error.h"
#include "collector/upload/upload.h"

namespace anyswipe::collector {

std::int64_t getEpochMs();

struct StoreOptions {
  /// If false, a directory without a database is an Error.
  bool createIfMissing = true;
  /// Returns the time in epoch milliseconds, for the start and expiry of sessions.
  std::function<std::int64_t()> clock = getEpochMs;
};

/// No limit rejects a swipe that is already stored.
struct UploadLimits {
  /// A donor's swipes beyond this count are rejected individually, with the error "quota".
  std::optional<std::size_t> quota = {};
  /// Once this many swipes are counted, an upload with new swipes is rejected as kClosed, unless it
  /// is from an enrolled participant.
  std::optional<std::size_t> goal = {};
  /// Once the database has this size, an upload with new swipes is rejected as kStorageFull.
  std::optional<std::uint64_t> maxStorageBytes = {};
};

struct UploadResult {
  /// The keys of the upload's swipes and trials that are on disk, including duplicates.
  std::vector<std::string> storedKeys;
  /// The swipes that failed validation, followed by those that the store rejected.
  std::vector<RejectedSwipe> rejectedSwipes;
  /// How many of `storedKeys` are new.
  std::size_t addedCount = 0;
};

/// Any number of threads and processes may use one directory concurrently. A `donor` is the
/// sha256Hex of a receipt, and a `sessionId` is a public id. Methods that write return once the
/// change is on disk, and throw StoreError::kStorageFull if there is no space. Other database
/// failures are DatabaseErrors.
class Store {
 public:
  static constexpr std::size_t kSessionPageSize = 100;
  static constexpr std::size_t kSwipePageSize = 200;

  /// Backs up and migrates an older database, then replays the deletion log. Throws an Error for a
  /// newer database.
  explicit Store(const std::filesystem::path& directory, StoreOptions options = {});
  ~Store();

  /// Stores a consent document or a prompt set permanently, and returns its version. Throws an
  /// Error if `text` is neither.
  std::string addDocument(std::string_view text);
  [[nodiscard]] std::optional<std::string> findDocument(const std::string& version) const;
  /// Returns the parsed set from a cache, or null if `version` is not a prompt set.
  [[nodiscard]] std::shared_ptr<const PromptSet> findPromptSet(const std::string& version) const;
  /// Returns the parsed design from a cache, or null if `version` is not a consent that has one.
  [[nodiscard]] std::shared_ptr<const StudyDesign> findDesign(const std::string& version) const;

  /// Gives `name` to the key geometry with `geometryHash`, unless it already has a name, and
  /// returns the name in effect. Returns nullopt if it has none and `name` belongs to another
  /// geometry.
  std::optional<std::string> addLayoutName(const std::string& geometryHash,
                                           const std::string& name);

  /// Throws a StoreError and stores nothing in these cases: kWithdrawn; kBadSession if the consent
  /// is unknown, or the session has expired or was first sent with another consent, language,
  /// board or condition; kClosed; kStorageFull. A session's other fields keep the values first
  /// sent.
  UploadResult addUpload(const std::string& donor, const Upload& upload,
                         const UploadLimits& limits = {});

  /// Assigns the donor an order of the consent's design, unless they have one. `startedOrder` is a
  /// valid order that the page began without the server. Throws a StoreError: kWithdrawn;
  /// kBadSession if the consent has no design; kClosed or kStorageFull for a new participant.
  ParticipantRecord enroll(const std::string& donor, const std::string& consentVersion,
                           std::optional<std::size_t> startedOrder = {},
                           const UploadLimits& limits = {});
  /// Throws StoreError::kWithdrawn.
  [[nodiscard]] std::optional<ParticipantRecord> findParticipant(const std::string& donor,
                                                                 const StudyDesign& design) const;
  /// Calls `callback` with each participant who is not excluded, oldest first, in one snapshot.
  void forEachParticipant(const std::function<void(ParticipantRecord)>& callback) const;
  [[nodiscard]] std::vector<TrialRecord> listTrials(const std::string& sessionId) const;

  /// Whether `donor` has a session or is enrolled. Throws StoreError::kWithdrawn if they have
  /// withdrawn.
  [[nodiscard]] bool hasDonor(const std::string& donor) const;
  /// Returns the sessions oldest first. Throws StoreError::kUnknownReceipt or kWithdrawn.
  [[nodiscard]] std::vector<SessionRecord> listDonorSessions(const std::string& donor) const;
  /// Erases the donation, from migration backups too, and returns its swipe count. For an unknown
  /// donor it throws kUnknownReceipt, and the donor counts as withdrawn from then on.
  std::size_t withdraw(const std::string& donor);

  [[nodiscard]] Progress getProgress() const;
  /// Returns Progress::swipeCount without computing the other fields.
  [[nodiscard]] std::size_t getCountedSwipeCount() const;
  /// Whether any stored consent is not a trial's. If so, all trial sessions are excluded.
  [[nodiscard]] bool hasRealStudy() const;
  /// Returns nullopt if there is no such prompt set.
  [[nodiscard]] std::optional<Coverage> getCoverage(const std::string& promptSetVersion) const;

  [[nodiscard]] std::optional<SessionRecord> findSession(const std::string& sessionId) const;
  /// Returns up to `maxCount` sessions with a row id below `beforeRowId`, newest first.
  [[nodiscard]] std::vector<SessionListEntry> listSessions(
      SessionFilter filter, std::int64_t beforeRowId = INT64_MAX,
      std::size_t maxCount = kSessionPageSize) const;
  /// Returns up to `maxCount` of the session's swipes with a row id above `afterRowId`, oldest
  /// first.
  [[nodiscard]] std::vector<SwipeRecord> listSwipes(const std::string& sessionId,
                                                    std::int64_t afterRowId = 0,
                                                    std::size_t maxCount = kSwipePageSize) const;
  /// Returns how many of the sessions exist.
  std::size_t setReviewStatus(const std::vector<std::string>& sessionIds, ReviewStatus status);
  /// Excludes or restores the donors of `sessionIds`, and returns their count. While a donor is
  /// excluded, so are all their sessions, including later ones, whatever each one's verdict is.
  std::size_t setDonorsExcluded(const std::vector<std::string>& sessionIds, bool isExcluded);

  /// Erases each session that is older than its own consent's retention period, and returns their
  /// count. Also completes erasures whose checkpoint a reader blocked. A server calls it at startup
  /// and hourly.
  std::size_t purgeExpiredSessions();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace anyswipe::collector
