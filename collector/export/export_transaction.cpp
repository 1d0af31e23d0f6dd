#include "collector/export/export_transaction.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "collector/export/card.h"
#include "collector/export/line_merge.h"
#include "collector/store/data_directory.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "native/files.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestFile = ".anyswipe-export.json";
constexpr const char* kStateFile = ".anyswipe-state";
constexpr const char* kGeneratedCardFile = "README.generated.md";
constexpr const char* kStagingDirectory = ".anyswipe-draft";

std::set<std::string> readManifest(const fs::path& file) {
  if (!fs::exists(file)) return {};
  const Json json = parseJson(readFile(file), file.string());
  checkFormatVersion(json, file.string(), 1);
  const auto isSafeRelativePath = [](const Json& name) {
    if (!name.is_string()) return false;
    const fs::path path = name.get<std::string>();
    return path.has_filename() && path.is_relative() && !std::ranges::contains(path, "..");
  };
  const Json files = json.value("files", Json());
  if (!files.is_array() || !std::ranges::all_of(files, isSafeRelativePath)) {
    throw Error(file.string() +
                ": \"files\" must be an array of relative paths within its directory");
  }
  return files;
}

/// Blocks SIGINT and the other termination signals for its lifetime.
class SignalBlocker {
 public:
  SignalBlocker() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, &previousMask_);
  }
  ~SignalBlocker() { pthread_sigmask(SIG_SETMASK, &previousMask_, nullptr); }

 private:
  sigset_t previousMask_{};
};

}  // namespace

ExportTransaction::ExportTransaction(fs::path directory)
    : directory_(std::move(directory)), stagingDirectory_(directory_ / kStagingDirectory) {
  std::error_code error;
  hasCreatedDirectory_ = fs::create_directories(directory_, error);
  if (error) throw Error(fmt::format("cannot create {}: {}", directory_.string(), error.message()));
  lockDescriptor_ = open(directory_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lockDescriptor_ >= 0 && flock(lockDescriptor_, LOCK_EX | LOCK_NB) != 0 &&
      errno == EWOULDBLOCK) {
    ::close(lockDescriptor_);
    throw Error("another export is writing to " + directory_.string());
  }
  try {
    oldNames_ = readManifest(directory_ / kManifestFile);
    // A killed export leaves its staging directory, which may contain since-withdrawn data.
    fs::remove_all(stagingDirectory_);
    oldState_ = readExportState(directory_ / kStateFile);
    rejectEditedDataFiles();
    if (!fs::create_directory(stagingDirectory_, error)) {
      throw Error(fmt::format("cannot write in {}: {}", directory_.string(), error.message()));
    }
    writeFile(stagingDirectory_ / ".gitignore", "*\n");
  } catch (...) {
    cleanUp();
    throw;
  }
}

ExportTransaction::~ExportTransaction() { cleanUp(); }

void ExportTransaction::cleanUp() noexcept {
  openFiles_.clear();
  std::error_code ignored;
  fs::remove_all(stagingDirectory_, ignored);
  // This removes the directory only if it is empty.
  if (hasCreatedDirectory_) fs::remove(directory_, ignored);
  if (lockDescriptor_ >= 0) ::close(lockDescriptor_);
}

void ExportTransaction::throwWriteError(const std::string& name) const {
  throw Error(
      fmt::format("cannot write {}: {}", (directory_ / name).string(), std::strerror(errno)));
}

void ExportTransaction::rejectEditedDataFiles() const {
  // Unlike the card, a data file cannot keep its edits, because withdrawn rows must be removed.
  for (const auto& [name, checksums] : oldState_.checksums) {
    const fs::path file = directory_ / name;
    if (name == kCardFile || !oldNames_.contains(name) || !fs::is_regular_file(file)) continue;
    if (checksums.contains(computeFileChecksum(file))) continue;
    throw Error(file.string() +
                " has been edited since the last export, and this one would replace it: move it "
                "or delete it, then export again");
  }
}

void ExportTransaction::append(const std::string& name, std::string_view text) {
  if (names_.insert(name).second) {
    const fs::path target = directory_ / name;
    const auto makeConflictError = [](const fs::path& path) {
      return Error(path.string() + " is not from an export; move it, or choose another directory");
    };
    const fs::file_status status = fs::symlink_status(target);
    if (fs::exists(status) && (!oldNames_.contains(name) || fs::is_directory(status))) {
      throw makeConflictError(target);
    }
    const fs::path parent = target.parent_path();
    if (fs::exists(fs::symlink_status(parent)) && !fs::is_directory(parent))
      throw makeConflictError(parent);
    fs::create_directories((stagingDirectory_ / name).parent_path());
    openFiles_[name].open(stagingDirectory_ / name, std::ios::binary);
  }
  if (!(openFiles_.at(name) << text)) throwWriteError(name);
  checksums_[name] = updateChecksum(checksums_[name], text);
}

bool ExportTransaction::mergeCard(const std::string& card) {
  card_ = card;
  MergeResult merged{card};
  if (fs::exists(directory_ / kCardFile)) {
    const std::string current = readFile(directory_ / kCardFile);
    if (oldState_.card) {
      merged = mergeLines(*oldState_.card, current, card);
    } else if (!isUneditedCard(current, card)) {
      merged = {current, true};
    }
  }
  append(kCardFile, merged.text);
  if (merged.hasConflict) append(kGeneratedCardFile, card);
  return merged.hasConflict;
}

void ExportTransaction::close(const std::string& name) {
  std::ofstream& file = openFiles_.at(name);
  file.close();
  if (!file) throwWriteError(name);
  syncToDisk(stagingDirectory_ / name);
  openFiles_.erase(name);
}

void ExportTransaction::writeManifest(const std::set<std::string>& names) const {
  writeFile(stagingDirectory_ / kManifestFile,
            Json{{"version", 1}, {"files", names}}.dump(2) + '\n');
  syncToDisk(stagingDirectory_ / kManifestFile);
  fs::rename(stagingDirectory_ / kManifestFile, directory_ / kManifestFile);
}

void ExportTransaction::writeState(const ExportState& state) const {
  writeFile(stagingDirectory_ / kStateFile, serializeExportState(state));
  syncToDisk(stagingDirectory_ / kStateFile);
  fs::rename(stagingDirectory_ / kStateFile, directory_ / kStateFile);
}

void ExportTransaction::commit() {
  while (!openFiles_.empty()) close(std::string(openFiles_.begin()->first));
  const SignalBlocker signalBlocker;
  for (const std::string& name : names_) fs::create_directories((directory_ / name).parent_path());

  // List old and new files first, so that after a power failure during the renames, the next
  // export still recognizes all of them.
  std::set<std::string> allNames = oldNames_;
  allNames.insert(names_.begin(), names_.end());
  writeManifest(allNames);
  ExportState state{.card = card_};
  ExportState transitionState = oldState_;
  for (const auto& [name, checksum] : checksums_) {
    state.checksums[name] = {checksum};
    const auto old = transitionState.checksums.find(name);
    if (old != transitionState.checksums.end()) old->second.insert(checksum);
  }
  writeState(transitionState);
  for (const std::string& name : names_) fs::rename(stagingDirectory_ / name, directory_ / name);
  for (const std::string& name : oldNames_) {
    if (!names_.contains(name)) fs::remove(directory_ / name);
  }
  writeManifest(names_);
  writeState(state);
  syncToDisk(directory_);
}

}  // namespace anyswipe::collector
