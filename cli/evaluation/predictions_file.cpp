#include "cli/evaluation/predictions_file.h"

#include <fmt/format.h>

#include "cli/evaluation/abbreviate.h"
#include "cli/support/user_files.h"
#include "core/base/error.h"
#include "core/base/limits.h"

namespace anyswipe::cli {
namespace {

constexpr std::size_t kMaxIdHashCount = 100'000;
constexpr std::string_view kNoId = "null";
constexpr std::string_view kAlignmentRule =
    "--predictions needs one line for each row, in the same order";

std::string describeId(std::string_view id) {
  return id == kNoId ? R"(no "id")" : fmt::format(R"("id": {})", abbreviate(id));
}

std::string describeRow(const DecodedRow& decoded, std::string_view rowsFile) {
  return fmt::format("the row with {} ({}, line {})", describeId(decoded.row.id),
                     rowsFile == "-" ? "standard input" : rowsFile, decoded.line);
}

}  // namespace

Prediction PredictionsFile::readPrediction(const DecodedRow& decoded, std::string_view rowsFile) {
  std::optional<Prediction> prediction = readNextLine();
  if (!prediction) {
    const std::string end =
        lineNumber_ == 0 ? "is empty" : fmt::format("ends after line {}", lineNumber_);
    throw Error(fmt::format("{} {}, with no prediction for {}. {}", input_.name(), end,
                            describeRow(decoded, rowsFile), kAlignmentRule));
  }
  // Another parser may have read an ID from an invalid row.
  if (decoded.row.id == kNoId && !decoded.row.error.empty()) return *std::move(prediction);
  if (computeIdKey(prediction->id) != computeIdKey(decoded.row.id)) {
    throwLineError(fmt::format(
        "expected the prediction for {}, but the line has {}. A line is missing, extra or out of "
        "order: {}",
        describeRow(decoded, rowsFile), describeId(prediction->id), kAlignmentRule));
  }
  checkIdIsUnique(decoded, rowsFile);
  return *std::move(prediction);
}

void PredictionsFile::checkEndOfFile() {
  if (const std::optional<Prediction> prediction = readNextLine()) {
    throwLineError(fmt::format("an extra prediction, with {}, follows that of the last row. {}",
                               describeId(prediction->id), kAlignmentRule));
  }
}

void PredictionsFile::throwLineError(std::string_view message) const {
  throw Error(fmt::format("{}, line {}: {}", input_.name(), lineNumber_, message));
}

std::optional<Prediction> PredictionsFile::readNextLine() {
  for (std::string line; input_.readLine(line, limits::kMaxRowBytes);) {
    ++lineNumber_;
    if (isBlankLine(line)) continue;
    try {
      return parsePrediction(line);
    } catch (const Error& error) {
      throwLineError(error.what());
    }
  }
  return std::nullopt;
}

void PredictionsFile::checkIdIsUnique(const DecodedRow& decoded, std::string_view rowsFile) {
  if (hasPrintedIdNote_) return;
  const std::size_t hash = std::hash<std::string_view>{}(computeIdKey(decoded.row.id));
  if (hash == previousIdHash_ || firstIdHashes_.contains(hash)) {
    hasPrintedIdNote_ = true;
    printNotes(
        {fmt::format("{} has no unique ID. --predictions pairs such rows by position, and cannot "
                     "detect that their lines are out of order",
                     describeRow(decoded, rowsFile))});
  }
  previousIdHash_ = hash;
  if (firstIdHashes_.size() < kMaxIdHashCount) firstIdHashes_.insert(hash);
}

}  // namespace anyswipe::cli
