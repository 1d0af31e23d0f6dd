#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "cli/decoding/engine.h"
#include "cli/decoding/rows_file.h"
#include "cli/decoding/sentence_run.h"

namespace anyswipe::cli {

struct DecodedRow {
  /// Its `error` is set if it could not be decoded.
  Row row;
  std::size_t line = 0;
  DecodeResources resources;
  /// By engine index.
  std::vector<TypedWord> words;
};

/// Decodes the rows of files in parallel, with one engine or with several for a comparison.
class FileDecoder {
 public:
  /// Runs on a worker thread, and may throw an Error, which becomes the row's.
  using ResourceGetter = std::function<DecodeResources(const Row&)>;
  using ResultHandler = std::function<void(DecodedRow)>;

  /// Creates the engine with index 0.
  explicit FileDecoder(const DecodeOptions& options);

  /// Reads only the engine and the model from `options`.
  void addEngine(const DecodeOptions& options) { engines_.emplace_back(options); }

  /// Calls `handleResult` for one row at a time, in the file's order, once the row is final.
  void decodeFile(const RowsFile& file, const ResourceGetter& getResources,
                  const ResultHandler& handleResult, bool showProgress);

 private:
  struct Job;

  void decodeRow(Job& job, const ResourceGetter& getResources, std::size_t workerIndex);
  void decodeWithEngine(Job& job, std::size_t engineIndex, std::size_t workerIndex);

  std::vector<Engine> engines_;
  bool useContext_;
  bool revises_;
  std::size_t candidateCount_;
};

}  // namespace anyswipe::cli
