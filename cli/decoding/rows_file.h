#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/corpus/row.h"
#include "native/ordered_pipeline.h"

namespace anyswipe::cli {

/// A line that exceeds `limits::kMaxRowBytes` was truncated, so it never counts as blank.
bool isBlankLine(std::string_view line);

/// A file of corpus rows, which are parsed and processed in parallel.
class RowsFile {
 public:
  /// Runs on a worker thread. The returned functions run one at a time, in the file's order.
  using RowHandler = std::function<FinishStage(Row row, std::size_t line, std::size_t workerIndex)>;

  explicit RowsFile(std::filesystem::path path,
                    Row (*parse)(std::string_view) = parseSingleFingerRow)
      : path_(std::move(path)), parse_(parse) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Allows several calls of forEachRow. A pipe cannot be reread, so its lines are buffered in
  /// memory.
  void makeRereadable();
  /// Blank lines are skipped.
  void forEachRow(const RowHandler& handleRow, bool showProgress) const;
  /// Like forEachRow, with a handler for each row. `createHandler` is called serially, in the
  /// file's order, and a handler may wait for the handlers of earlier rows.
  void forEachRow(const std::function<RowHandler()>& createHandler, bool showProgress) const;

 private:
  std::filesystem::path path_;
  Row (*parse_)(std::string_view);
  std::optional<std::vector<std::string>> bufferedLines_;
};

}  // namespace anyswipe::cli
