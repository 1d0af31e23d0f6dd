// What an export records of its own output, so that the next one can detect the operator's edits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace anyswipe::collector {

struct ExportState {
  /// The dataset card as it was generated, without edits.
  std::optional<std::string> card = {};
  /// The CRC-32 of each file. While an export replaces a file, both the old and the new one.
  std::map<std::string, std::set<std::uint32_t>> checksums = {};
};

/// Empty if there is no such file. Throws an Error if it is invalid.
ExportState readExportState(const std::filesystem::path& file);
std::string serializeExportState(const ExportState& state);

/// Continues a CRC-32 that starts at 0. Carriage returns are skipped, since Git may add them.
std::uint32_t updateChecksum(std::uint32_t checksum, std::string_view bytes);
std::uint32_t computeFileChecksum(const std::filesystem::path& file);

}  // namespace anyswipe::collector
