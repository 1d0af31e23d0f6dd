#pragma once

#include <cstdint>
#include <filesystem>

namespace anyswipe::collector {

/// A preallocated file in the data directory. Erasing needs space for the deletion log and the
/// write-ahead log, so on a full disk this file is truncated for as long as an erasure takes.
class SpaceReserve {
 public:
  explicit SpaceReserve(const std::filesystem::path& dataDirectory);
  SpaceReserve(const SpaceReserve&) = delete;
  SpaceReserve& operator=(const SpaceReserve&) = delete;
  ~SpaceReserve();

  /// Allocates as much of the reserve as the disk allows. Returns false if that is not all of it.
  bool allocate() noexcept;
  void release() noexcept;

 private:
  [[nodiscard]] std::int64_t computeTargetBytes() const noexcept;

  std::filesystem::path file_;
  int descriptor_ = -1;
  /// The file's size after the last complete allocation. Another process may have released it.
  std::int64_t allocatedBytes_ = -1;
};

}  // namespace anyswipe::collector
