#include "collector/store/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "collector/base/crypto.h"
#include "collector/store/backups.h"
#include "collector/store/design_cache.h"
#include "collector/store/documents.h"
#include "collector/store/erasure.h"
#include "collector/store/migration.h"
#include "collector/store/participants.h"
#include "collector/store/queries.h"
#include "collector/store/read_connection_pool.h"
#include "collector/store/schema.h"
#include "collector/store/trials.h"
#include "collector/store/uploads.h"
#include "collector/store/writer.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxErasureBatchSize = 1024;

/// Creates or migrates the database, and returns its path.
fs::path prepareDatabase(const fs::path& directory, const StoreOptions& options,
                         SpaceReserve& reserve) {
  fs::path file = directory / kDatabaseFile;
  if (options.createIfMissing) {
    createPrivateDirectory(directory);
    // SQLite would create a world-readable file. Its -wal and -shm files inherit this one's mode.
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor >= 0) close(descriptor);
  } else if (!fs::is_regular_file(file) || fs::is_empty(file)) {
    throw Error(fmt::format("{} contains no donations: {} is missing or empty", directory.string(),
                            kDatabaseFile));
  }
  try {
    migrate(directory, getMigrationScripts(), options.clock());
  } catch (const StoreError&) {
    // The disk is full, and even opening a database creates its -shm file.
    reserve.release();
    migrate(directory, getMigrationScripts(), options.clock());
  }
  return file;
}

}  // namespace

std::int64_t getEpochMs() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

struct Store::Impl {
  Impl(const fs::path& directoryPath, StoreOptions options)
      : directory(fs::absolute(directoryPath)),
        deletionLog(directory / kDeletionLogFile),
        reserve(directory),
        writer(prepareDatabase(directoryPath, options, reserve), reserve),
        readers(directory / kDatabaseFile),
        clock(std::move(options.clock)) {}

  /// `record` returns erasures that are in the deletion log, and may append them first. They are
  /// then applied to the backups and to the database.
  void erase(const std::function<std::vector<Erasure>(Database&)>& record) {
    std::optional<std::vector<Erasure>> recorded;
    std::vector<Erasure> pending;
    try {
      writer.erase([&](Database& database) {
        if (!recorded) recorded = record(database);
        pending = selectPendingErasures(database, *recorded);
        eraseFromBackups(directory, *recorded);
        applyErasures(database, pending);
      });
    } catch (const StoreError& error) {
      if (error.reason() != StoreError::kStorageFull || !recorded) throw;
      for (const Erasure& erasure : pending) eraseInBatches(erasure);
    }
  }

  /// For an erasure whose write-ahead log would not fit in the reserved space.
  void eraseInBatches(const Erasure& erasure) {
    std::size_t batchSize = kMaxErasureBatchSize;
    for (bool isComplete = false; !isComplete;) {
      try {
        writer.erase([&](Database& database) {
          isComplete = applyErasureBatch(database, erasure, batchSize);
        });
      } catch (const StoreError&) {
        isComplete = false;
        batchSize /= 2;
        if (batchSize == 0) throw;
      }
    }
  }

  fs::path directory;
  fs::path deletionLog;
  SpaceReserve reserve;
  Writer writer;
  ReadConnectionPool readers;
  std::function<std::int64_t()> clock;

  std::mutex promptSetsMutex;
  std::map<std::string, std::shared_ptr<const PromptSet>> promptSets;
  DesignCache designs;
};

Store::Store(const fs::path& directory, StoreOptions options)
    : impl_(std::make_unique<Impl>(directory, std::move(options))) {
  impl_->erase([&](Database& /*database*/) { return readDeletionLog(impl_->deletionLog); });
}

Store::~Store() = default;

std::string Store::addDocument(std::string_view text) {
  std::string version = sha256Hex(text);
  if (findDocument(version)) return version;
  const DocumentMetadata metadata = validateDocument(text);
  const Writer::Job insert = [&](Database& database) {
    database.execute(
        R"(INSERT OR IGNORE INTO documents (version, kind, retention_days, is_trial, text)
           VALUES (?, ?, ?, ?, ?))",
        version, metadata.kind, metadata.retentionDays, metadata.isTrial, text);
  };
  // A server with an edited consent must start on a full disk too, or nobody could withdraw.
  if (metadata.kind == "consent") {
    impl_->writer.writeEssential(insert);
  } else {
    impl_->writer.write(insert);
  }
  return version;
}

std::optional<std::string> Store::findDocument(const std::string& version) const {
  return impl_->readers.read([&](Database& database) {
    return database.queryText("SELECT text FROM documents WHERE version = ?", version);
  });
}

std::shared_ptr<const PromptSet> Store::findPromptSet(const std::string& version) const {
  const std::lock_guard lock(impl_->promptSetsMutex);
  if (const auto found = impl_->promptSets.find(version); found != impl_->promptSets.end()) {
    return found->second;
  }
  const auto text = impl_->readers.read([&](Database& database) {
    return database.queryText("SELECT text FROM documents WHERE version = ? AND kind != 'consent'",
                              version);
  });
  if (!text) return nullptr;
  return impl_->promptSets[version] = std::make_shared<const PromptSet>(readPromptSet(*text));
}

std::shared_ptr<const StudyDesign> Store::findDesign(const std::string& version) const {
  return impl_->readers.read([&](Database& database) {
    const std::optional<std::int64_t> consentRowId = findConsent(database, version);
    return consentRowId ? impl_->designs.findDesign(database, *consentRowId) : nullptr;
  });
}

std::optional<std::string> Store::addLayoutName(const std::string& geometryHash,
                                                const std::string& name) {
  std::optional<std::string> assignedName;
  impl_->writer.writeEssential([&](Database& database) {
    database.execute("INSERT OR IGNORE INTO board_names VALUES (?, ?)", name, geometryHash);
    assignedName = database.queryText("SELECT name FROM board_names WHERE board = ?", geometryHash);
  });
  return assignedName;
}

UploadResult Store::addUpload(const std::string& donor, const Upload& upload,
                              const UploadLimits& limits) {
  if (!isSha256Hex(donor)) throw Error("donor must be a SHA-256 in hexadecimal");
  const PackedUpload packed(upload);
  UploadResult result;
  impl_->writer.write([&](Database& database) {
    result = insertUpload(database, donor, packed, limits, impl_->clock());
  });
  return result;
}

ParticipantRecord Store::enroll(const std::string& donor, const std::string& consentVersion,
                                std::optional<std::size_t> startedOrder,
                                const UploadLimits& limits) {
  const auto design = findDesign(consentVersion);
  if (!design) {
    throw StoreError(StoreError::kBadSession, "the consent is unknown, or has no conditions");
  }
  // A returning participant needs no write, which a full disk would reject.
  std::optional<ParticipantRecord> participant = findParticipant(donor, *design);
  if (participant && (!startedOrder || !participant->sessions.empty()))
    return *std::move(participant);
  impl_->writer.write([&](Database& database) {
    throwIfWithdrawn(database, donor);
    if (!participant) enforceGoalAndStorageLimit(database, limits);
    upsertParticipant(database, donor, *design, *findConsent(database, consentVersion),
                      startedOrder, impl_->clock());
  });
  participant = findParticipant(donor, *design);
  if (!participant) throw makeUnknownReceiptError();
  return *std::move(participant);
}

std::optional<ParticipantRecord> Store::findParticipant(const std::string& donor,
                                                        const StudyDesign& design) const {
  return impl_->readers.read([&](Database& database) {
    throwIfWithdrawn(database, donor);
    return findParticipantRowId(database, donor, design).transform([&](std::int64_t rowId) {
      return selectParticipant(database, rowId, impl_->designs);
    });
  });
}

void Store::forEachParticipant(const std::function<void(ParticipantRecord)>& callback) const {
  impl_->readers.read([&](Database& database) {
    for (Query row = database.query("SELECT id FROM included_participants ORDER BY id");
         row.next();) {
      callback(selectParticipant(database, row.getInteger(0), impl_->designs));
    }
  });
}

std::vector<TrialRecord> Store::listTrials(const std::string& sessionId) const {
  return impl_->readers.read([&](Database& database) {
    const auto rowId = database.queryInteger(
        "SELECT id FROM sessions WHERE public_id = ? AND participant IS NOT NULL", sessionId);
    return rowId ? selectTrials(database, *rowId) : std::vector<TrialRecord>();
  });
}

bool Store::hasDonor(const std::string& donor) const {
  return impl_->readers.read(
      [&](Database& database) { return findDonor(database, donor).has_value(); });
}

std::vector<SessionRecord> Store::listDonorSessions(const std::string& donor) const {
  return impl_->readers.read([&](Database& database) {
    const std::optional<std::int64_t> donorRowId = findDonor(database, donor);
    if (!donorRowId) throw makeUnknownReceiptError();
    return selectDonorSessions(database, *donorRowId);
  });
}

std::size_t Store::withdraw(const std::string& donor) {
  std::optional<std::size_t> swipeCount;
  impl_->erase([&](Database& database) {
    const Withdrawal withdrawal = recordWithdrawal(database, impl_->deletionLog, donor);
    swipeCount = withdrawal.swipeCount;
    return std::vector{withdrawal.erasure};
  });
  if (!swipeCount) throw makeUnknownReceiptError();
  return *swipeCount;
}

Progress Store::getProgress() const { return impl_->readers.read(selectProgress); }

std::size_t Store::getCountedSwipeCount() const {
  return *impl_->readers.read(
      [](Database& database) { return database.queryInteger("SELECT swipes FROM total"); });
}

std::optional<Coverage> Store::getCoverage(const std::string& promptSetVersion) const {
  return impl_->readers.read(
      [&](Database& database) { return selectCoverage(database, promptSetVersion); });
}

std::optional<SessionRecord> Store::findSession(const std::string& sessionId) const {
  return impl_->readers.read(
      [&](Database& database) { return selectSession(database, sessionId); });
}

std::vector<SessionListEntry> Store::listSessions(SessionFilter filter, std::int64_t beforeRowId,
                                                  std::size_t maxCount) const {
  return impl_->readers.read(
      [&](Database& database) { return selectSessions(database, filter, beforeRowId, maxCount); });
}

std::vector<SwipeRecord> Store::listSwipes(const std::string& sessionId, std::int64_t afterRowId,
                                           std::size_t maxCount) const {
  return impl_->readers.read(
      [&](Database& database) { return selectSwipes(database, sessionId, afterRowId, maxCount); });
}

bool Store::hasRealStudy() const {
  return impl_->readers.read([](Database& database) {
    return database.queryInteger("SELECT has_real_study FROM collection") == 1;
  });
}

std::size_t Store::setReviewStatus(const std::vector<std::string>& sessionIds,
                                   ReviewStatus status) {
  const auto excluded = status == ReviewStatus::kClear
                            ? std::nullopt
                            : std::optional(status == ReviewStatus::kExclude);
  const std::set<std::string> distinctIds(sessionIds.begin(), sessionIds.end());
  std::size_t updatedCount = 0;
  impl_->writer.writeEssential([&](Database& database) {
    updatedCount = 0;
    for (const std::string& id : distinctIds) {
      database.execute("UPDATE sessions SET verdict = ? WHERE public_id = ?", excluded, id);
      updatedCount += database.getChangedRowCount();
    }
  });
  return updatedCount;
}

std::size_t Store::setDonorsExcluded(const std::vector<std::string>& sessionIds, bool isExcluded) {
  std::set<std::string> donors;
  impl_->writer.writeEssential([&](Database& database) {
    donors.clear();
    for (const std::string& id : sessionIds) {
      const auto donor = database.queryText(
          "SELECT hash FROM sessions JOIN donors ON donors.id = donor WHERE public_id = ?", id);
      if (donor) donors.insert(*donor);
    }
    for (const std::string& donor : donors) {
      database.execute(isExcluded ? "INSERT OR IGNORE INTO excluded_donors VALUES (?)"
                                  : "DELETE FROM excluded_donors WHERE hash = ?",
                       donor);
    }
  });
  return donors.size();
}

std::size_t Store::purgeExpiredSessions() {
  const std::int64_t nowMs = impl_->clock();
  expireBackups(impl_->directory, nowMs);
  std::size_t expiredCount = 0;
  impl_->erase([&](Database& database) {
    expiredCount = recordExpiries(database, impl_->deletionLog, nowMs);
    deleteExpiredParticipants(database, nowMs);
    return readDeletionLog(impl_->deletionLog);
  });
  return expiredCount;
}

}  // namespace anyswipe::collector
