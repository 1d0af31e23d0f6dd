#pragma once

#include <filesystem>

#include "collector/base/crypto.h"

namespace anyswipe::fuzz {

/// A temporary directory in /dev/shm, so that fuzzing never waits for disk I/O.
struct TemporaryDirectory {
  TemporaryDirectory() { std::filesystem::create_directory(path); }
  ~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = "/dev/shm/anyswipe-" + collector::generateRandomToken(8);
};

}  // namespace anyswipe::fuzz
