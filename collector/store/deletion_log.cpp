#include "collector/store/deletion_log.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "collector/base/crypto.h"
#include "collector/store/data_directory.h"
#include "collector/store/store_error.h"
#include "core/base/json.h"
#include "core/text/text_fields.h"
#include "core/text/tokens.h"
#include "native/files.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

Erasure readErasure(const Json& json, const std::string& location) {
  try {
    if (json.at("version") != 1) {
      throw Error(fmt::format("{}: unsupported deletion log record version {}; upgrade Anyswipe",
                              location, json.at("version").dump()));
    }
    const std::string reason = json.at("reason");
    Erasure erasure{reason == "withdrawn", json.at("hash"), json.at("sessions")};
    if (reason == erasure.reason() && isSha256Hex(erasure.hash)) return erasure;
  } catch (const Json::exception&) {  // NOLINT(bugprone-empty-catch): it is reported below
  }
  throw Error(location +
              R"(: invalid deletion log record (expected "version", "reason", "hash" and )"
              R"("sessions"); restore the file from a backup, or deleted donations can reappear )"
              "after a database restore");
}

/// Removes a truncated last record. Returns the newline that a complete last record lacks, if any.
std::string repairLastLine(const fs::path& file, int descriptor) {
  const off_t size = lseek(descriptor, 0, SEEK_END);
  char lastByte = '\n';
  if (size <= 0 || (pread(descriptor, &lastByte, 1, size - 1) == 1 && lastByte == '\n')) return "";
  const std::string text = readFile(file);
  const std::size_t lineStart = text.rfind('\n') + 1;
  if (Json::accept(text.substr(lineStart))) return "\n";
  fs::resize_file(file, lineStart);
  return "";
}

}  // namespace

std::vector<Erasure> readDeletionLog(const fs::path& file) {
  std::vector<Erasure> erasures;
  if (!fs::exists(file)) return erasures;
  const std::string text = readFile(file);
  const std::vector<std::string_view> lines = splitLines(text);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (trimWhitespace(lines[i]).empty()) continue;
    const Json json = Json::parse(lines[i], nullptr, false);
    const bool isTruncated = json.is_discarded() && i + 1 == lines.size() && !text.ends_with('\n');
    if (isTruncated) break;
    erasures.push_back(readErasure(json, fmt::format("{}:{}", file.string(), i + 1)));
  }
  return erasures;
}

void appendToDeletionLog(const fs::path& file, std::span<const Erasure> erasures) {
  if (erasures.empty()) return;
  const auto throwIfFailed = [&](bool succeeded) {
    if (succeeded) return;
    if (isOutOfSpace(errno)) throw makeStorageFullError();
    throw DatabaseError(fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
  };
  const int descriptor = open(file.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  throwIfFailed(descriptor >= 0);
  const std::unique_ptr<const int, void (*)(const int*)> closer(
      &descriptor, [](const int* openDescriptor) { close(*openDescriptor); });

  std::string text = repairLastLine(file, descriptor);
  for (const Erasure& erasure : erasures) {
    text += fmt::format(R"({{"version":1,"reason":"{}","hash":"{}","sessions":{}}})",
                        erasure.reason(), erasure.hash, Json(erasure.sessions).dump());
    text += '\n';
  }
  for (std::string_view remaining = text; !remaining.empty();) {
    const ssize_t writtenBytes = write(descriptor, remaining.data(), remaining.size());
    throwIfFailed(writtenBytes >= 0 || errno == EINTR);
    if (writtenBytes > 0) remaining.remove_prefix(writtenBytes);
  }
  throwIfFailed(fsync(descriptor) == 0);
  syncToDisk(file.parent_path());
}

}  // namespace anyswipe::collector
