#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace anyswipe::collector {

inline constexpr std::int64_t kMsPerHour = 3'600'000;
inline constexpr std::int64_t kMsPerDay = 86'400'000;

/// Atomically migrates the database in `directory` to version `steps.size()`, after writing a
/// backup to backups/. Throws an Error, and changes nothing, if the database has a newer version or
/// belongs to another program.
void migrate(const std::filesystem::path& directory, std::span<const std::string_view> steps,
             std::int64_t nowMs);

}  // namespace anyswipe::collector
