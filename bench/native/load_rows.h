#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/corpus/row.h"
#include "native/files.h"

namespace anyswipe::bench {

/// Returns the valid rows of a corpus file, skipping rows with errors.
inline std::vector<Row> loadRows(const std::filesystem::path& file) {
  InputFile input(file);
  std::vector<Row> rows;
  for (std::string line; input.readLine(line);) {
    if (Row row = parseSingleFingerRow(line); row.error.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace anyswipe::bench
