#include "collector/store/data_directory.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "core/base/error.h"

namespace anyswipe::collector {

namespace fs = std::filesystem;

fs::path resolveDataDirectory(const fs::path& requestedPath) {
  if (!requestedPath.empty()) return requestedPath;
  // The XDG specification requires a relative path to be ignored.
  const char* xdgDataHome = std::getenv("XDG_DATA_HOME");
  if (xdgDataHome != nullptr && xdgDataHome[0] == '/') return fs::path(xdgDataHome) / "anyswipe";

  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == '\0') {
    const passwd* user = getpwuid(getuid());
    if (user == nullptr) throw Error("no home directory: specify a data directory with --data");
    home = user->pw_dir;
  }
  return fs::path(home) / ".local/share/anyswipe";
}

void createPrivateDirectory(const fs::path& directory) {
  std::error_code error;
  if (fs::create_directories(directory, error))
    fs::permissions(directory, fs::perms::owner_all, error);
  if (error) throw Error(fmt::format("cannot create {}: {}", directory.string(), error.message()));
}

void syncToDisk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  // Some file systems cannot sync a directory, and return EINVAL.
  if (error != 0 && error != EINVAL) {
    throw Error(fmt::format("cannot write {}: {}", path.string(), std::strerror(error)));
  }
}

}  // namespace anyswipe::collector
