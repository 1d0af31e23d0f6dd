#include "cli/decoding/rows_file.h"

#include <fmt/format.h>

#include <utility>

#include "cli/support/output.h"
#include "core/base/limits.h"
#include "core/text/plain_text.h"
#include "native/files.h"

namespace anyswipe::cli {
namespace {

Row makeOversizedRow() {
  Row row;
  row.error =
      fmt::format("the row is longer than the limit of {} MB: each row must be on its own line",
                  limits::kMaxRowBytes / 1'000'000);
  return row;
}

}  // namespace

bool isBlankLine(std::string_view line) {
  return line.size() <= limits::kMaxRowBytes &&
         stripByteOrderMark(line).find_first_not_of(" \t\r") == std::string_view::npos;
}

void RowsFile::makeRereadable() {
  if (path_ != "-" && std::filesystem::is_regular_file(path_)) return;
  InputFile input(path_);
  bufferedLines_.emplace();
  for (std::string line; input.readLine(line, limits::kMaxRowBytes);)
    bufferedLines_->push_back(line);
}

void RowsFile::forEachRow(const RowHandler& handleRow, bool showProgress) const {
  forEachRow([&]() -> RowHandler { return std::cref(handleRow); }, showProgress);
}

void RowsFile::forEachRow(const std::function<RowHandler()>& createHandler,
                          bool showProgress) const {
  std::optional<InputFile> input;
  if (!bufferedLines_) input.emplace(path_);
  std::size_t lineNumber = 0;
  const auto readNextLine = [&](std::string& line) {
    ++lineNumber;
    if (input) return input->readLine(line, limits::kMaxRowBytes);
    if (!bufferedLines_ || lineNumber > bufferedLines_->size()) return false;
    line = (*bufferedLines_)[lineNumber - 1];
    return true;
  };

  RowProgress progress(path_.filename().string(), showProgress);
  runOrderedPipeline([&]() -> WorkStage {
    for (std::string line; readNextLine(line);) {
      if (isBlankLine(line)) continue;
      return [&, lineNumber, text = std::move(line),
              handleRow = createHandler()](std::size_t workerIndex) -> FinishStage {
        Row row = text.size() > limits::kMaxRowBytes ? makeOversizedRow() : parse_(text);
        return [&progress, finish = handleRow(std::move(row), lineNumber, workerIndex)] {
          finish();
          progress.countRow();
        };
      };
    }
    return {};
  });
}

}  // namespace anyswipe::cli
