#include "collector/store/backups.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <vector>

#include "collector/store/data_directory.h"
#include "collector/store/erasure.h"
#include "collector/store/migration.h"
#include "collector/store/store_error.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBackupDirectory = "backups";
constexpr std::string_view kBackupPrefix = "before-upgrade-";

/// Includes SQLite's journals and the partial backups that a crash has left.
std::vector<fs::path> listBackupFiles(const fs::path& dataDirectory) {
  std::vector<fs::path> files;
  std::error_code ignoredError;
  for (const auto& file : fs::directory_iterator(dataDirectory / kBackupDirectory, ignoredError)) {
    if (file.path().filename().string().starts_with(kBackupPrefix)) files.push_back(file.path());
  }
  return files;
}

void eraseFromBackup(const fs::path& file, std::span<const Erasure> erasures) {
  Database database(file);
  // This runs on the writer thread, so a reader of the backup must not hold up uploads for long.
  database.queryInteger("PRAGMA busy_timeout = 1000");
  // A restored backup gets its tombstones from the deletion log.
  if (!hasRowsToErase(database, erasures)) return;
  Transaction transaction(database, Transaction::kWrite);
  applyErasures(database, erasures);
  transaction.commit();
  if (!database.checkpointWal(std::chrono::seconds(1))) {
    throw DatabaseError("the WAL checkpoint timed out, because another process is reading it");
  }
}

}  // namespace

void createBackup(Database& database, const fs::path& dataDirectory, std::int64_t schemaVersion,
                  std::int64_t nowMs) {
  const fs::path backupDirectory = fs::absolute(dataDirectory) / kBackupDirectory;
  createPrivateDirectory(backupDirectory);
  // The timestamp is in the name, because copying the directory would change the file's mtime.
  const fs::path file =
      backupDirectory / fmt::format("{}{}-v{}.sqlite", kBackupPrefix, nowMs, schemaVersion);
  const fs::path partialFile = file.string() + ".partial";
  try {
    fs::remove(partialFile);
    database.execute("VACUUM INTO ?", partialFile.string());
    syncToDisk(partialFile);
    fs::rename(partialFile, file);
    syncToDisk(backupDirectory);
  } catch (const std::exception& error) {
    std::error_code ignored;
    fs::remove(partialFile, ignored);
    throw Error(fmt::format("cannot back up to {}, so the database was not upgraded: {}",
                            file.string(), error.what()));
  }
}

void eraseFromBackups(const fs::path& dataDirectory, std::span<const Erasure> erasures) {
  if (erasures.empty()) return;
  for (const fs::path& file : listBackupFiles(dataDirectory)) {
    if (file.filename().string().contains(".partial")) fs::remove(file);
    if (file.extension() != ".sqlite") continue;
    try {
      eraseFromBackup(file, erasures);
    } catch (const std::exception& error) {
      for (const char* suffix : {"", "-journal", "-wal", "-shm"})
        fs::remove(file.string() + suffix);
      std::fputs(
          fmt::format("anyswipe: deleted {}, because withdrawn or expired sessions could not "
                      "be erased from it: {}\n",
                      file.string(), error.what())
              .c_str(),
          stderr);
    }
  }
}

void expireBackups(const fs::path& dataDirectory, std::int64_t nowMs) {
  for (const fs::path& file : listBackupFiles(dataDirectory)) {
    const std::string name = file.filename().string();
    std::int64_t createdAt = 0;
    const auto parsed =
        std::from_chars(name.data() + kBackupPrefix.size(), name.data() + name.size(), createdAt);
    if (parsed.ec == std::errc() && createdAt <= nowMs - kBackupRetentionDays * kMsPerDay) {
      fs::remove(file);
    }
  }
}

}  // namespace anyswipe::collector
