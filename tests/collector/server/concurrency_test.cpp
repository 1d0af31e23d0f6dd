// Runs the whole server with concurrent clients, mainly for ThreadSanitizer.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>

#include <array>
#include <thread>

#include "collector/http/http_server.h"
#include "collector/server/router.h"
#include "tests/collector/store/store_fixture.h"

namespace anyswipe::collector {
namespace {

constexpr int kDonorCount = 8;
constexpr int kUploadCount = 5;

/// Returns the raw HTTP response to `endpoint`, such as "GET /api/progress".
std::string sendRequest(int port, std::string_view endpoint, std::string_view bearer = "none",
                        const std::string& body = "") {
  const int connection = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  EXPECT_EQ(connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  const std::string request = fmt::format(
      "{} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer {}\r\n"
      "Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
      endpoint, bearer, body.size(), body);
  EXPECT_EQ(send(connection, request.data(), request.size(), MSG_NOSIGNAL), request.size());
  std::string response;
  std::array<char, 4096> buffer;
  for (ssize_t size = 0; (size = read(connection, buffer.data(), buffer.size())) > 0;) {
    response.append(buffer.data(), size);
  }
  close(connection);
  return response;
}

auto isOk() { return testing::StartsWith("HTTP/1.1 200"); }

class ConcurrencyTest : public StoreFixture {
 protected:
  /// Each upload is sent twice at once, as by two tabs. Every second donor then withdraws.
  void runDonor(int port, int donorIndex) const {
    const std::string receipt = fmt::format("{:032}", donorIndex);
    Json body = Json::parse(readFile(samples / "saved-donation-1.json"))["uploads"][0];
    body["session"]["consent"] = study.consentVersion();
    for (int upload = 0; upload < kUploadCount; ++upload) {
      body["swipes"][0]["key"] = fmt::format("swipe-number-{}", upload);
      const auto send = [&, text = body.dump()] {
        EXPECT_THAT(sendRequest(port, "POST /api/swipes", receipt, text), isOk());
      };
      const std::jthread otherTab(send);
      send();
      EXPECT_THAT(sendRequest(port, "GET /api/donation/download", receipt), isOk());
    }
    if (donorIndex % 2 == 1) {
      EXPECT_THAT(sendRequest(port, "DELETE /api/donation", receipt), isOk());
    }
  }

  void runReviewer(int port) {
    for (const char* endpoint : {"GET /api/progress", "GET /donate/study.json", "GET /board.json",
                                 "GET /api/review/sessions"}) {
      EXPECT_THAT(sendRequest(port, endpoint, "secret"), isOk()) << endpoint;
    }
    Json verdict{{"version", 1}, {"verdict", "include"}, {"sessions", Json::array()}};
    for (const SessionListEntry& entry : store->listSessions(SessionFilter::kAll)) {
      verdict["sessions"].push_back(entry.session.publicId);
    }
    EXPECT_THAT(sendRequest(port, "POST /api/review/verdicts", "secret", verdict.dump()), isOk());
    store->purgeExpiredSessions();
  }

  const std::filesystem::path samples = test::getSourceDirectory() / "tests/stored";
  const Study study{samples / "study-1/study.yaml"};
};

TEST_F(ConcurrencyTest, UploadsWithdrawalsAndReviewsRunConcurrently) {
  const Site site(samples / "study-1");
  registerStudy(*store, study);
  Router router(*store, study, site, "secret", RateLimits());
  HttpServer server("127.0.0.1", 0);
  const auto runClients = [&] {
    const std::jthread reviewer([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) runReviewer(server.port());
    });
    std::array<std::jthread, kDonorCount> donors;
    for (int i = 0; i < kDonorCount; ++i)
      donors[i] = std::jthread([&, i] { runDonor(server.port(), i); });
  };
  server.serve([&](const Request& request) { return router.handleRequest(request); }, runClients);

  const auto entries = store->listSessions(SessionFilter::kAll);
  EXPECT_EQ(entries.size(), kDonorCount / 2);
  for (const SessionListEntry& entry : entries) EXPECT_EQ(entry.session.swipeCount, kUploadCount);
}

}  // namespace
}  // namespace anyswipe::collector
