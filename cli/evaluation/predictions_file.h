#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "cli/decoding/file_decoder.h"
#include "core/corpus/evaluation/prediction.h"
#include "native/files.h"

namespace anyswipe::cli {

/// Streams another decoder's output, which has one line for each row of the input files, in order.
class PredictionsFile {
 public:
  explicit PredictionsFile(const std::string& path) : input_(path) {}

  /// Returns the next line's prediction. Throws an Error unless it is valid and has the row's ID.
  Prediction readPrediction(const DecodedRow& decoded, std::string_view rowsFile);
  /// Throws an Error if any line has not been read.
  void checkEndOfFile();
  /// Throws an Error with the location of the last line that was read.
  [[noreturn]] void throwLineError(std::string_view message) const;

 private:
  /// Skips blank lines. Returns nullopt at the end of the file.
  std::optional<Prediction> readNextLine();
  /// Prints a note for the first row whose ID does not identify it.
  void checkIdIsUnique(const DecodedRow& decoded, std::string_view rowsFile);

  InputFile input_;
  std::size_t lineNumber_ = 0;
  /// Of the first rows and of the previous row only, so that memory stays constant.
  std::unordered_set<std::size_t> firstIdHashes_;
  std::optional<std::size_t> previousIdHash_;
  bool hasPrintedIdNote_ = false;
};

}  // namespace anyswipe::cli
