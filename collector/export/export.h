// Exports donations as a dataset. docs/reference/corpus.md describes the files.
#pragma once

#include <filesystem>
#include <functional>

#include "collector/export/summary.h"

namespace anyswipe::collector {

struct ExportOptions {
  /// Sessions that the operator has excluded are omitted regardless.
  bool includeFlagged = false;
  /// Called after each row.
  std::function<void(std::size_t writtenCount, std::size_t totalCount)> onRow = {};
};

/// Returns an index into kSplits. It depends only on `donor`, so it is stable as the corpus grows.
std::size_t assignSplit(std::string_view donor);

/// Purges expired sessions, then exports a snapshot of the donations in `dataDirectory`. If it
/// throws, `outputDirectory` is unchanged.
ExportSummary exportCorpus(const std::filesystem::path& dataDirectory,
                           const std::filesystem::path& outputDirectory,
                           const ExportOptions& options = {});

}  // namespace anyswipe::collector
