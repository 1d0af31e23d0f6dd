#pragma once

#include <filesystem>

#include "collector/server/message.h"

namespace anyswipe::collector {

/// The static site. Where a file has a .br or .gz sibling that the client accepts, that is sent.
class Site {
 public:
  /// Throws an Error if `directory` does not exist.
  explicit Site(std::filesystem::path directory);

  [[nodiscard]] Response handleGet(const Request& request) const;

 private:
  std::filesystem::path directory_;
};

/// The Cache-Control value for a resource whose URL contains a hash of its content.
inline constexpr const char* kImmutableCacheControl = "public, max-age=31536000, immutable";

}  // namespace anyswipe::collector
