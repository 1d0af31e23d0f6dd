// Backups of the database, which migrations write to backups/ in the data directory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "collector/store/database.h"
#include "collector/store/deletion_log.h"

namespace anyswipe::collector {

inline constexpr std::int64_t kBackupRetentionDays = 7;

/// Throws an Error if the backup cannot be completed.
void createBackup(Database& database, const std::filesystem::path& dataDirectory,
                  std::int64_t schemaVersion, std::int64_t nowMs);

/// Applies `erasures` to every backup. A backup that cannot be updated, as on a full disk, is
/// deleted.
void eraseFromBackups(const std::filesystem::path& dataDirectory,
                      std::span<const Erasure> erasures);

/// Removes the backups that are at least kBackupRetentionDays old at `nowMs`.
void expireBackups(const std::filesystem::path& dataDirectory, std::int64_t nowMs);

}  // namespace anyswipe::collector
