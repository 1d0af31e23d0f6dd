// The collector's entry point: assembles the study, the store, the routes and the HTTP server.
#pragma once

#include <filesystem>
#include <string>

#include "collector/server/rate_limit.h"

namespace anyswipe::collector {

struct ServerOptions {
  std::string host;
  /// 0 selects any free port.
  int port = 0;
  /// If it is empty, resolveDataDirectory() selects the default directory.
  std::filesystem::path dataDirectory;
  /// If it is empty, the server runs the built-in trial study.
  std::filesystem::path studyFile;
  /// Whether the last entry of X-Forwarded-For identifies the client.
  bool isBehindProxy = false;
  RateLimits rateLimits;
};

/// Prints the server's URLs, then serves the site and the API until SIGINT or SIGTERM, and purges
/// expired sessions hourly. Throws an Error if the server cannot start.
void runServer(const ServerOptions& options);

}  // namespace anyswipe::collector
