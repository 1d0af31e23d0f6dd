#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "collector/server/message.h"

namespace anyswipe::collector {

/// May block. It is called on many threads at once.
using RequestHandler = std::function<Response(const Request&)>;

struct HttpOptions {
  /// Whether the last entry of X-Forwarded-For identifies the client.
  bool isBehindProxy = false;
  /// Between requests.
  std::chrono::milliseconds idleTimeout = std::chrono::seconds(15);
  /// For one read or write within a request.
  std::chrono::milliseconds stallTimeout = std::chrono::seconds(20);
  /// For reading a whole request. Enough for kMaxBodyBytes at 100 kbit/s.
  std::chrono::milliseconds requestTimeout = std::chrono::minutes(3);
};

/// An HTTP/1.1 server. One thread does all socket I/O asynchronously, so a slow client occupies no
/// thread, and handlers run on worker threads. It logs no request.
class HttpServer {
 public:
  /// Listens on `port`, or on any free port for 0. Throws an Error if it cannot.
  HttpServer(const std::string& host, int port, HttpOptions options = {});
  ~HttpServer();

  [[nodiscard]] int port() const;

  /// Serves while `runMainLoop` runs on the calling thread. Then it gives requests in progress a
  /// grace period, and returns once every handler has returned.
  void serve(const RequestHandler& handler, const std::function<void()>& runMainLoop);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace anyswipe::collector
