#include "collector/http/http_server.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <future>
#include <latch>
#include <thread>

#include "tests/support/fixtures.h"

namespace anyswipe::collector {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::StartsWith;

class LoopbackClient {
 public:
  LoopbackClient(const HttpServer& server, std::string_view request) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(server.port());
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    EXPECT_EQ(send(socket_, request.data(), request.size(), MSG_NOSIGNAL), std::ssize(request));
  }
  LoopbackClient(const LoopbackClient&) = delete;
  LoopbackClient& operator=(const LoopbackClient&) = delete;
  ~LoopbackClient() { close(socket_); }

  [[nodiscard]] std::string readUntilClosed() const {
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = recv(socket_, buffer.data(), buffer.size(), 0)) > 0;) {
      text.append(buffer.data(), count);
    }
    return text;
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

constexpr std::string_view kGetAndClose = "GET / HTTP/1.1\r\nConnection: close\r\n\r\n";

Response respondWithOk(const Request& /*request*/) { return {.body = "ok"}; }

TEST(HttpTimeouts, CloseAnIdleConnectionWithoutAResponse) {
  HttpServer server("127.0.0.1", 0, {.idleTimeout = 20ms});
  server.serve(respondWithOk, [&] { EXPECT_EQ(LoopbackClient(server, "").readUntilClosed(), ""); });
}

TEST(HttpTimeouts, Return408ForAnIncompleteRequest) {
  for (const HttpOptions& options : {HttpOptions{.stallTimeout = 200ms},
                                     HttpOptions{.stallTimeout = 24h, .requestTimeout = 200ms}}) {
    HttpServer server("127.0.0.1", 0, options);
    server.serve(respondWithOk, [&] {
      const LoopbackClient inHeader(server, "GET / HT");
      const LoopbackClient inBody(server, "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{");
      EXPECT_THAT(inHeader.readUntilClosed(), StartsWith("HTTP/1.1 408"));
      EXPECT_THAT(inBody.readUntilClosed(), StartsWith("HTTP/1.1 408"));
    });
  }
}

TEST(HttpTimeouts, EndAStreamThatTheClientDoesNotRead) {
  std::promise<void> ended;
  const auto streamForever = [&](const BodyWriter& write) {
    const std::string chunk(65'536, 'x');
    while (write(chunk)) std::this_thread::yield();
    ended.set_value();
  };
  HttpServer server("127.0.0.1", 0, {.stallTimeout = 200ms});
  server.serve([&](const Request& /*request*/) { return Response{.stream = streamForever}; },
               [&] {
                 const LoopbackClient client(server, kGetAndClose);
                 ended.get_future().wait();
                 EXPECT_THAT(client.readUntilClosed(), testing::Not(EndsWith("0\r\n\r\n")));
               });
}

TEST(HttpHandlers, RunConcurrentlyHoweverManyBlock) {
  constexpr int kClientCount = 50;
  std::latch allRunning(kClientCount);
  const auto waitForOthers = [&](const Request& request) {
    allRunning.arrive_and_wait();
    return respondWithOk(request);
  };
  HttpServer server("127.0.0.1", 0);
  server.serve(waitForOthers, [&] {
    std::vector<std::unique_ptr<LoopbackClient>> clients(kClientCount);
    for (auto& client : clients) client = std::make_unique<LoopbackClient>(server, kGetAndClose);
    for (const auto& client : clients) EXPECT_THAT(client->readUntilClosed(), EndsWith("ok"));
  });
}

TEST(HttpHandlers, ThatFailInMidStreamSendNoLastChunk) {
  const auto failAfterOneChunk = [](const BodyWriter& write) {
    write("first");
    throw std::runtime_error("a test's failure");
  };
  HttpServer server("127.0.0.1", 0);
  server.serve([&](const Request& /*request*/) { return Response{.stream = failAfterOneChunk}; },
               [&] {
                 EXPECT_THAT(LoopbackClient(server, kGetAndClose).readUntilClosed(),
                             testing::Not(EndsWith("0\r\n\r\n")));
               });
}

}  // namespace
}  // namespace anyswipe::collector
