#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "collector/store/store.h"

namespace anyswipe::collector {

inline constexpr std::size_t kMaxSavedFileBytes = 200'000'000;

/// A transcription trial counts as one item, as does each swipe of a donation.
struct ImportResult {
  std::size_t addedCount = 0;
  std::size_t duplicateCount = 0;
  std::size_t rejectedCount = 0;
  /// The location and the reason for each rejected swipe or upload.
  std::vector<std::string> errorMessages;
};

/// Imports a file that the donation page saved on a static host, under the consent that it
/// contains. Throws an Error, and stores no swipe, if the file is invalid or its donor withdrew.
ImportResult importSavedFile(Store& store, std::string_view text);

}  // namespace anyswipe::collector
