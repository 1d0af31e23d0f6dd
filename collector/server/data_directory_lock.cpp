#include "collector/server/data_directory_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "collector/base/crypto.h"
#include "collector/store/data_directory.h"
#include "core/base/error.h"
#include "native/files.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMinSecretLength = 32;

}  // namespace

DataDirectoryLock::DataDirectoryLock(const fs::path& directory)
    : directory_(fs::absolute(directory)) {
  // Every file that the server creates from now on is accessible only to its owner.
  umask(S_IRWXG | S_IRWXO);
  createPrivateDirectory(directory_);
  lockDescriptor_ =
      open((directory_ / "server.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (lockDescriptor_ >= 0 && flock(lockDescriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const std::error_code cause(errno, std::generic_category());
  if (lockDescriptor_ >= 0) close(lockDescriptor_);
  if (cause == std::errc::operation_would_block) {
    throw Error(fmt::format("another server is using {}: stop it, or give another --data",
                            directory_.string()));
  }
  throw Error(
      fmt::format("cannot store donations in {}: {}", directory_.string(), cause.message()));
}

DataDirectoryLock::~DataDirectoryLock() { close(lockDescriptor_); }

std::string DataDirectoryLock::loadOrCreateReviewSecret() const {
  const fs::path file = directory_ / "review-secret";
  if (!fs::exists(file) || fs::is_empty(file)) {
    writeFile(file, generateRandomToken() + '\n');
    syncToDisk(file);
  }
  std::string secret = readFile(file);
  secret.erase(secret.find_last_not_of(" \r\n") + 1);
  if (secret.size() < kMinSecretLength ||
      secret.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Error(fmt::format("{} is corrupt: delete it to generate a new secret", file.string()));
  }
  return secret;
}

}  // namespace anyswipe::collector
