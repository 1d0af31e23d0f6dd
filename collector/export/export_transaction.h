#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "collector/export/export_state.h"

namespace anyswipe::collector {

inline constexpr const char* kCardFile = "README.md";

/// Replaces the last export in a directory that may also contain other files, such as a clone of
/// the published dataset. Files are written to a staging subdirectory, and commit() moves them into
/// place. A manifest lists the export's files; no other file is ever changed.
class ExportTransaction {
 public:
  /// Throws an Error if another export is writing there, or if a data file of the last export
  /// has been edited.
  explicit ExportTransaction(std::filesystem::path directory);
  ExportTransaction(const ExportTransaction&) = delete;
  ExportTransaction& operator=(const ExportTransaction&) = delete;
  /// Without commit(), leaves the directory unchanged.
  ~ExportTransaction();

  /// Appends to a staged file. Throws an Error if a file that is not in the manifest has `name`.
  void append(const std::string& name, std::string_view text);
  /// Stages `card`, merged with the operator's edits to the last one. Where both change a line, the
  /// edit wins, `card` is also staged as README.generated.md, and the result is true.
  bool mergeCard(const std::string& card);
  /// Closes a staged file, so that thousands are never open at once.
  void close(const std::string& name);
  void commit();

 private:
  void writeManifest(const std::set<std::string>& names) const;
  void writeState(const ExportState& state) const;
  void rejectEditedDataFiles() const;
  void cleanUp() noexcept;
  [[noreturn]] void throwWriteError(const std::string& name) const;

  std::filesystem::path directory_;
  std::filesystem::path stagingDirectory_;
  bool hasCreatedDirectory_ = false;
  int lockDescriptor_ = -1;
  std::set<std::string> oldNames_;
  std::set<std::string> names_;
  std::map<std::string, std::ofstream> openFiles_;
  ExportState oldState_;
  std::string card_;
  std::map<std::string, std::uint32_t> checksums_;
};

}  // namespace anyswipe::collector
