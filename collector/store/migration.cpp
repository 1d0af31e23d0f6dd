#include "collector/store/migration.h"

#include <fmt/format.h>

#include <utility>

#include "collector/store/backups.h"
#include "collector/store/data_directory.h"
#include "collector/store/database.h"
#include "core/base/error.h"

namespace anyswipe::collector {
namespace fs = std::filesystem;

void migrate(const fs::path& directory, std::span<const std::string_view> steps,
             std::int64_t nowMs) {
  const fs::path file = directory / kDatabaseFile;
  Database database(file);
  const auto readVersion = [&] {
    Query row = database.query(
        "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version");
    row.next();
    const std::int64_t version = row.getInteger(0);
    if (version > std::ssize(steps)) {
      throw Error(fmt::format(
          "{} has schema version {}, newer than the supported version {}: upgrade Anyswipe",
          file.string(), version, steps.size()));
    }
    if (version < 0 || (version == 0 && row.getInteger(1) > 0)) {
      throw Error(file.string() + " is not a donation database");
    }
    return version;
  };

  const std::int64_t initialVersion = readVersion();
  database.executeScript("PRAGMA journal_mode = WAL");
  if (initialVersion == std::ssize(steps)) return;
  if (initialVersion > 0) createBackup(database, directory, initialVersion, nowMs);

  Transaction transaction(database, Transaction::kWrite);
  // Read the version again, because another process may have migrated the database meanwhile.
  for (const std::string_view step : steps.subspan(readVersion())) {
    database.executeScript(std::string(step));
  }
  database.executeScript(fmt::format("PRAGMA user_version = {}", steps.size()));
  transaction.commit();
}

}  // namespace anyswipe::collector
