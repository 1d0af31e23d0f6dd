#pragma once

#include <string>

#include "collector/http/connection.h"
#include "collector/http/worker_pool.h"

namespace anyswipe::collector {

/// What a request's headers say about how to send its response.
struct ResponseOptions {
  bool isHead = false;
  bool isHttp10 = false;
  bool keepAlive = false;
  std::string range;
  std::string ifRange;
};

/// Adds the headers that every response has, and applies a byte range to a file or a static body.
/// Returns whether the connection can carry another request, which it cannot after an error.
asio::awaitable<bool> writeResponse(Connection& connection, WorkerPool& workers, Response response,
                                    const ResponseOptions& options);

}  // namespace anyswipe::collector
