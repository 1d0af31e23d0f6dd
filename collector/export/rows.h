#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "collector/store/database.h"

namespace anyswipe::collector {

/// The fields that all of a session's rows share.
struct ExportedSession {
  std::int64_t rowId = 0;
  std::string publicId;
  std::string language;
  std::string layoutName;
  std::int64_t boardWidth = 0;
  std::int64_t boardHeight = 0;
  std::int64_t clockShiftMs = 0;
  std::int64_t firstRowId = 0;
};

using RowCallback = std::function<void(std::string_view line, std::int64_t promptSet)>;

/// Calls `onRow` with each swipe of `session`, in order of arrival, as a line in the format of
/// swipe.futo.org's config 5.
void writeRows(Database& database, const ExportedSession& session, const RowCallback& onRow);

}  // namespace anyswipe::collector
