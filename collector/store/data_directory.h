#pragma once

#include <filesystem>

namespace anyswipe::collector {

inline constexpr const char* kDatabaseFile = "donations.sqlite";
inline constexpr const char* kDeletionLogFile = "withdrawals.jsonl";

/// Returns `requestedPath`, or if that is empty $XDG_DATA_HOME/anyswipe, or else
/// ~/.local/share/anyswipe. Does not create the directory.
std::filesystem::path resolveDataDirectory(const std::filesystem::path& requestedPath);

/// Creates `directory` with mode 0700, unless it exists.
void createPrivateDirectory(const std::filesystem::path& directory);

/// Calls fsync on a file or a directory. Throws an Error if that fails.
void syncToDisk(const std::filesystem::path& path);

}  // namespace anyswipe::collector
