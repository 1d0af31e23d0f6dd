#include "collector/study/prompt_set_cache.h"

#include <fmt/format.h>

#include "collector/base/crypto.h"
#include "core/base/error.h"
#include "native/assets.h"
#include "native/files.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

std::string getFileFingerprint(const fs::path& file) {
  return fmt::format("{} {}\n", fs::file_size(file),
                     fs::last_write_time(file).time_since_epoch().count());
}

}  // namespace

std::string getOrComputeCached(const std::string& name, const std::vector<fs::path>& inputs,
                               const std::function<std::string()>& compute) {
  std::string fingerprints = getFileFingerprint("/proc/self/exe");
  for (const fs::path& input : inputs) fingerprints += getFileFingerprint(input);

  // The first line hashes the stamps with the text, which detects both staleness and corruption.
  const fs::path file = getInstallDirectory() / "cache" / name;
  std::error_code ignoredError;
  if (fs::is_regular_file(file, ignoredError)) {
    const std::string cached = readFile(file);
    const std::size_t end = cached.find('\n');
    std::string text = cached.substr(end + 1);
    if (cached.substr(0, end) == sha256Hex(fingerprints + text)) return text;
  }

  std::string text = compute();
  fs::create_directories(file.parent_path(), ignoredError);
  try {
    writeFile(file, sha256Hex(fingerprints + text) + '\n' + text);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a read-only install is only slower
  }
  return text;
}

}  // namespace anyswipe::collector
