#pragma once

#include "collector/store/database.h"
#include "collector/store/store.h"

namespace anyswipe::collector {

/// An upload with its hash and packed points precomputed, to keep the write transaction short.
struct PackedUpload {
  explicit PackedUpload(const Upload& validated);

  const Upload& upload;
  std::string geometryHash;
  std::vector<std::string> points;
  /// The packed points of each trial's swipes.
  std::vector<std::vector<std::string>> trialPoints;
};

/// Throws StoreError::kClosed or kStorageFull.
void enforceGoalAndStorageLimit(Database& database, const UploadLimits& limits);

/// Implements Store::addUpload. The caller must roll back if it throws.
UploadResult insertUpload(Database& database, const std::string& donor, const PackedUpload& packed,
                          const UploadLimits& limits, std::int64_t nowMs);

}  // namespace anyswipe::collector
