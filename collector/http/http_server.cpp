#include "collector/http/http_server.h"

#include <fmt/format.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/scope/scope_exit.hpp>
#include <thread>

#include "collector/http/connection.h"
#include "collector/http/request_reader.h"
#include "collector/http/response_writer.h"
#include "collector/http/worker_pool.h"
#include "core/base/error.h"

namespace anyswipe::collector {
namespace {

/// A classroom may connect all at once.
constexpr int kListenBacklog = 4096;
constexpr std::chrono::seconds kShutdownGracePeriod(2);
constexpr std::chrono::milliseconds kRetryInterval(20);

void logConnectionError(const std::exception_ptr& exception) {
  try {
    if (exception) std::rethrow_exception(exception);
  } catch (const std::exception& error) {
    logForOperator(fmt::format("a connection failed: {}", error.what()));
  }
}

tcp::acceptor openAcceptor(asio::io_context& context, const std::string& host, int port) {
  boost::system::error_code error;
  const auto endpoints = tcp::resolver(context).resolve(
      host, std::to_string(port), tcp::resolver::passive | tcp::resolver::numeric_service, error);
  for (const auto& entry : endpoints) {
    try {
      tcp::acceptor acceptor(context, entry.endpoint().protocol());
      acceptor.set_option(tcp::acceptor::reuse_address(true));
      if (entry.endpoint().address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
      acceptor.bind(entry.endpoint());
      acceptor.listen(kListenBacklog);
      return acceptor;
    } catch (const boost::system::system_error& failure) {
      error = failure.code();
      // Another address of `host` would put two servers behind one URL.
      if (error == asio::error::address_in_use) break;
    }
  }
  throw Error(fmt::format("cannot listen on {}, port {} ({}): give another --port or --host", host,
                          port, error.message()));
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const std::string& host, int port, HttpOptions options)
      : options_(options),
        acceptor_(openAcceptor(context_, host, port)),
        port_(acceptor_.local_endpoint().port()) {}

  [[nodiscard]] int port() const { return port_; }

  void serve(const RequestHandler& handler, const std::function<void()>& runMainLoop) {
    handler_ = handler;
    asio::co_spawn(context_, acceptConnections(), logConnectionError);
    const std::jthread ioThread([this] { context_.run(); });
    const boost::scope::scope_exit stopOnExit(
        [this] { asio::co_spawn(context_, shutDown(), logConnectionError); });
    runMainLoop();
  }

 private:
  asio::awaitable<void> waitForRetry() {
    asio::steady_timer timer(context_, kRetryInterval);
    co_await timer.async_wait(kAwaitWithError);
  }

  asio::awaitable<void> acceptConnections() {
    while (acceptor_.is_open()) {
      auto [error, socket] = co_await acceptor_.async_accept(kAwaitWithError);
      if (!acceptor_.is_open()) break;
      if (error) {
        // The process is out of descriptors or memory, until some connection closes.
        co_await waitForRetry();
      } else {
        asio::co_spawn(context_, serveConnection(std::move(socket)), logConnectionError);
      }
    }
  }

  asio::awaitable<void> serveConnection(tcp::socket socket) {
    Connection connection(std::move(socket), connections_, options_);
    bool keepAlive = true;
    while (keepAlive && acceptor_.is_open()) {
      if (!co_await connection.waitForRequest()) co_return;
      keepAlive = co_await serveRequest(connection);
    }
    co_await connection.closeGracefully();
  }

  /// Returns whether the connection can carry another request.
  asio::awaitable<bool> serveRequest(Connection& connection) {
    ResponseOptions responseOptions;
    Response response;
    try {
      const Request request = co_await readRequest(connection, options_, responseOptions);
      const std::function<void()> callHandler = [&] { response = handler_(request); };
      co_await runOnWorker(workers_, callHandler);
    } catch (const HttpError& error) {
      response = error.toResponse();
    }
    connection.releaseRequestBytes();
    if (!acceptor_.is_open()) responseOptions.keepAlive = false;
    co_return co_await writeResponse(connection, workers_, std::move(response), responseOptions);
  }

  asio::awaitable<void> shutDown() {
    acceptor_.close();
    connections_.closeIdle();
    const auto deadline = std::chrono::steady_clock::now() + kShutdownGracePeriod;
    while (!connections_.empty() && std::chrono::steady_clock::now() < deadline) {
      co_await waitForRetry();
    }
    connections_.closeAll();
  }

  HttpOptions options_;
  RequestHandler handler_;
  ConnectionRegistry connections_;
  asio::io_context context_;
  /// Declared after `context_`, which its tasks use until they are destroyed.
  WorkerPool workers_;
  tcp::acceptor acceptor_;
  int port_;
};

HttpServer::HttpServer(const std::string& host, int port, HttpOptions options)
    : listener_(std::make_unique<Listener>(host, port, options)) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

void HttpServer::serve(const RequestHandler& handler, const std::function<void()>& runMainLoop) {
  listener_->serve(handler, runMainLoop);
}

}  // namespace anyswipe::collector
