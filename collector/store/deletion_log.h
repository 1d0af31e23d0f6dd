// The deletion log: one line per erasure, in a separate file so that it survives a database
// restore. Access it only within a write transaction, which excludes other processes.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace anyswipe::collector {

struct Erasure {
  /// False for the expiry of one session.
  bool isWithdrawal = true;
  /// The tombstone: a hash of the receipt, or of the expired session's donor and key.
  std::string hash;
  /// The public ids of the erased sessions.
  std::vector<std::string> sessions;

  [[nodiscard]] const char* reason() const { return isWithdrawal ? "withdrawn" : "expired"; }
};

/// Returns no erasures if `file` does not exist. Skips a last line that a crash truncated, since it
/// was never acknowledged. Throws an Error with the line number for any other invalid line.
std::vector<Erasure> readDeletionLog(const std::filesystem::path& file);

/// Returns once `erasures` are on disk. Throws StoreError::kStorageFull or a DatabaseError.
void appendToDeletionLog(const std::filesystem::path& file, std::span<const Erasure> erasures);

}  // namespace anyswipe::collector
