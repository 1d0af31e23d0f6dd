#pragma once

#include <filesystem>
#include <string>

namespace anyswipe::collector {

/// A server's exclusive lock on its data directory. The kernel releases it if the process dies.
class DataDirectoryLock {
 public:
  /// Creates `directory` if it is missing. Throws an Error if another server has locked it.
  explicit DataDirectoryLock(const std::filesystem::path& directory);
  DataDirectoryLock(const DataDirectoryLock&) = delete;
  DataDirectoryLock& operator=(const DataDirectoryLock&) = delete;
  ~DataDirectoryLock();

  [[nodiscard]] const std::filesystem::path& path() const { return directory_; }
  /// Generates the secret on first use, and stores it in a file that only its owner can read.
  [[nodiscard]] std::string loadOrCreateReviewSecret() const;

 private:
  std::filesystem::path directory_;
  int lockDescriptor_ = -1;
};

}  // namespace anyswipe::collector
