#include "collector/store/space_reserve.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "collector/store/store_error.h"

namespace anyswipe::collector {
namespace {

/// Space for a transaction of a thousand pages. A larger erasure is done in batches.
constexpr std::uint64_t kMaxReserveBytes = 4 << 20;
/// A failed posix_fallocate may allocate nothing, so the reserve grows in steps.
constexpr std::int64_t kAllocationStepBytes = 32 << 10;

}  // namespace

SpaceReserve::SpaceReserve(const std::filesystem::path& dataDirectory)
    : file_(dataDirectory / "reserved-space") {}

SpaceReserve::~SpaceReserve() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::int64_t SpaceReserve::computeTargetBytes() const noexcept {
  std::error_code ignoredError;
  const std::uint64_t capacity = std::filesystem::space(file_, ignoredError).capacity;
  rlimit fileSize{};
  getrlimit(RLIMIT_FSIZE, &fileSize);
  // A tiny volume must still have space for donations.
  return std::min<std::uint64_t>({kMaxReserveBytes, capacity / 4, fileSize.rlim_cur});
}

bool SpaceReserve::allocate() noexcept {
  if (descriptor_ >= 0 && lseek(descriptor_, 0, SEEK_END) == allocatedBytes_) return true;
  if (descriptor_ < 0) descriptor_ = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor_ < 0) return !isOutOfSpace(errno);
  const std::int64_t targetBytes = computeTargetBytes();
  // From offset 0, because a copy of the data directory may have made the file sparse.
  for (std::int64_t offset = 0; offset < targetBytes; offset += kAllocationStepBytes) {
    const int error =
        posix_fallocate(descriptor_, offset, std::min(kAllocationStepBytes, targetBytes - offset));
    // A file system that cannot preallocate is no reason to reject donations.
    if (error != 0) return !isOutOfSpace(error);
  }
  allocatedBytes_ = lseek(descriptor_, 0, SEEK_END);
  return true;
}

void SpaceReserve::release() noexcept {
  allocatedBytes_ = -1;
  // Truncated and not unlinked, since other processes may have it open.
  std::ignore = truncate(file_.c_str(), 0);
  // A journaling file system reuses freed blocks only after its next commit.
  if (descriptor_ >= 0) fsync(descriptor_);
}

}  // namespace anyswipe::collector
