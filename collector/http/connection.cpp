#include "collector/http/connection.h"

#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/cancel_after.hpp>
#include <map>
#include <utility>

#include "collector/server/client_address.h"

namespace anyswipe::collector {
namespace {

constexpr rlim_t kMaxConnectionCount = 2048;
/// A connection may also have a file of the site open, and the database needs descriptors too.
constexpr rlim_t kDescriptorsPerConnection = 3;
/// Without this limit, the largest request on every connection would take 4 GB.
constexpr std::size_t kMaxTotalRequestBytes = 128'000'000;
constexpr std::size_t kReadBytes = 32'768;
constexpr std::chrono::seconds kLingerTimeout(2);
constexpr std::chrono::milliseconds kLingerReadTimeout(200);

rlim_t raiseOpenFileLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

}  // namespace

ConnectionRegistry::ConnectionRegistry()
    : maxConnectionCount_(
          std::min(kMaxConnectionCount, raiseOpenFileLimit() / kDescriptorsPerConnection)) {}

void ConnectionRegistry::closeIdle() {
  for (Connection* connection : std::set(connections_)) {
    if (connection->isIdle_) connection->close();
  }
}

void ConnectionRegistry::closeAll() {
  while (!connections_.empty()) (*connections_.begin())->close();
}

void ConnectionRegistry::add(Connection& connection) {
  if (connections_.size() >= maxConnectionCount_) {
    evictConnection([](const Connection& /*each*/) { return 1; });
  }
  connections_.insert(&connection);
}

void ConnectionRegistry::evictOverMemoryLimit() {
  while (requestBytes_ > kMaxTotalRequestBytes) {
    evictConnection([](const Connection& each) { return each.requestBytes_; });
  }
}

void ConnectionRegistry::evictConnection(
    const std::function<std::size_t(const Connection&)>& getCost) {
  std::map<std::string_view, std::ptrdiff_t> clientCosts;
  for (const Connection* each : connections_) {
    clientCosts[each->client_] += static_cast<std::ptrdiff_t>(getCost(*each));
  }
  const auto evicted = std::ranges::min_element(connections_, {}, [&](const Connection* each) {
    return std::tuple(getCost(*each) == 0, -clientCosts[each->client_], each->lastServed_);
  });
  if (evicted != connections_.end()) (*evicted)->close();
}

Connection::Connection(tcp::socket socket, ConnectionRegistry& registry, const HttpOptions& options)
    : socket_(std::move(socket)), registry_(registry), options_(options) {
  // These fail only if the peer has already reset the connection, which the first read reports.
  boost::system::error_code ignored;
  std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
  client_ = hashClientAddress(socket_.remote_endpoint(ignored).address().to_string());
  registry_.add(*this);
}

asio::awaitable<bool> Connection::waitForRequest() {
  lastServed_ = Clock::now();
  if (input_.size() > 0) co_return socket_.is_open();
  isIdle_ = true;
  const bool hasInput = co_await readSome(options_.idleTimeout);
  isIdle_ = false;
  co_return hasInput;
}

asio::awaitable<bool> Connection::readSome(Clock::duration timeout) {
  const auto [error, byteCount] = co_await socket_.async_read_some(
      input_.prepare(kReadBytes), asio::cancel_after(timeout, kAwaitWithError));
  if (error || !socket_.is_open()) co_return false;
  input_.commit(byteCount);
  requestBytes_ += byteCount;
  registry_.requestBytes_ += byteCount;
  registry_.evictOverMemoryLimit();
  co_return socket_.is_open();
}

void Connection::releaseRequestBytes() {
  registry_.requestBytes_ -= std::exchange(requestBytes_, 0);
}

asio::awaitable<bool> Connection::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto [error, byteCount] = co_await socket_.async_write_some(
        asio::buffer(bytes), asio::cancel_after(options_.stallTimeout, kAwaitWithError));
    if (error) {
      abort();
      co_return false;
    }
    bytes.remove_prefix(byteCount);
  }
  co_return true;
}

asio::awaitable<void> Connection::closeGracefully() {
  boost::system::error_code ignored;
  std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
  const Clock::time_point deadline = Clock::now() + kLingerTimeout;
  while (Clock::now() < deadline) {
    input_.clear();
    releaseRequestBytes();
    if (!co_await readSome(kLingerReadTimeout)) break;
  }
  close();
}

void Connection::abort() {
  boost::system::error_code ignored;
  std::ignore = socket_.set_option(tcp::socket::linger(true, 0), ignored);
  close();
}

void Connection::close() noexcept {
  releaseRequestBytes();
  registry_.connections_.erase(this);
  boost::system::error_code ignored;
  std::ignore = socket_.close(ignored);
}

}  // namespace anyswipe::collector
