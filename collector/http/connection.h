// Everything here is used only on the server's I/O thread.
#pragma once

#include <boost/beast/core/flat_buffer.hpp>
#include <chrono>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "collector/http/asio.h"
#include "collector/http/http_server.h"

namespace anyswipe::collector {

class Connection;

/// Bounds the number of connections and the memory of their requests, by evicting connections of
/// the client that uses the most.
class ConnectionRegistry {
 public:
  /// Raises the process's soft limit on open files to its hard limit.
  ConnectionRegistry();

  [[nodiscard]] bool empty() const { return connections_.empty(); }
  void closeIdle();
  void closeAll();

 private:
  friend class Connection;

  void add(Connection& connection);
  void evictOverMemoryLimit();
  /// Sums `getCost` by client, then closes the least recently served connection with nonzero cost
  /// of the client with the highest sum.
  void evictConnection(const std::function<std::size_t(const Connection&)>& getCost);

  std::size_t maxConnectionCount_;
  /// The open connections.
  std::set<Connection*> connections_;
  std::size_t requestBytes_ = 0;
};

/// A client's socket. Every operation has a timeout, and returns false if it expires, if the peer
/// has closed the connection, or if the registry has evicted it.
class Connection {
 public:
  using Clock = std::chrono::steady_clock;

  Connection(tcp::socket socket, ConnectionRegistry& registry, const HttpOptions& options);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(); }

  /// The hashClientAddress of the peer's IP address.
  [[nodiscard]] const std::string& client() const { return client_; }
  /// Received bytes that are not yet parsed. They may include pipelined requests.
  boost::beast::flat_buffer& input() { return input_; }

  /// Waits until input() is not empty.
  asio::awaitable<bool> waitForRequest();
  /// Appends to input(). The bytes count against the memory limit until releaseRequestBytes().
  asio::awaitable<bool> readSome(Clock::duration timeout);
  void releaseRequestBytes();
  asio::awaitable<bool> write(std::string_view bytes);

  /// Drains input until a short timeout first: closing a socket with unread bytes resets it, and
  /// the client would lose the response.
  asio::awaitable<void> closeGracefully();
  /// Sends a TCP reset, which tells the client that the response is incomplete.
  void abort();

 private:
  friend class ConnectionRegistry;

  void close() noexcept;

  tcp::socket socket_;
  ConnectionRegistry& registry_;
  const HttpOptions& options_;
  std::string client_;
  boost::beast::flat_buffer input_;
  Clock::time_point lastServed_ = Clock::now();
  std::size_t requestBytes_ = 0;
  bool isIdle_ = false;
};

}  // namespace anyswipe::collector
