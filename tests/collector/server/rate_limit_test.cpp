#include <fmt/format.h>

#include <regex>
#include <thread>

#include "collector/server/router.h"
#include "tests/collector/store/store_fixture.h"

namespace anyswipe::collector {
namespace {

/// Returns a rate whose bucket regains no whole token during a test.
Rate makeSlowRate(double burst) { return {.burst = burst, .perSecond = 0.001}; }

class RateLimitTest : public StoreFixture {
 protected:
  void startRouter(const RateLimits& limits) {
    registerStudy(*store, study);
    router = std::make_unique<Router>(*store, study, site, "secret", limits);
  }

  Response send(const std::string& client, const char* method, const char* path,
                const std::string& bearer = "", std::string body = "") {
    Request request;
    request.method = method;
    request.path = path;
    request.authorization = "Bearer " + bearer;
    request.client = client;
    request.body = std::move(body);
    return router->handleRequest(request);
  }

  static std::string makeReceipt(int donorIndex) { return fmt::format("{:032}", donorIndex); }

  /// Returns the response's status.
  int postSwipes(const std::string& client, int donorIndex, std::string body) {
    return send(client, "POST", "/api/swipes", makeReceipt(donorIndex), std::move(body)).status;
  }

  [[nodiscard]] std::string makeValidBody() const {
    Json body = Json::parse(readFile(samples / "saved-donation-1.json"))["uploads"][0];
    body["session"]["consent"] = study.consentVersion();
    return body.dump();
  }

  const std::filesystem::path samples = test::getSourceDirectory() / "tests/stored";
  const Study study{samples / "study-1/study.yaml"};
  const Site site{samples / "study-1"};
  std::unique_ptr<Router> router;
};

TEST_F(RateLimitTest, ApiRequestsAreLimitedPerClient) {
  startRouter({.clientRequests = makeSlowRate(3)});
  for (int i = 0; i < 3; ++i) EXPECT_EQ(send("a", "GET", "/api/progress").status, 200);
  const Response rejected = send("a", "GET", "/api/progress");
  EXPECT_EQ(rejected.status, 429);
  EXPECT_EQ(Json::parse(rejected.body)["error"], "too_fast");
  EXPECT_NEAR(std::stoi(rejected.headers.at("Retry-After")), 1000, 100);
  EXPECT_EQ(send("a", "GET", "/donate/study.json").status, 200);
  EXPECT_EQ(send("b", "GET", "/api/progress").status, 200);
}

TEST_F(RateLimitTest, RequestsAreLimitedPerDonorAcrossClients) {
  startRouter({.donorRequests = makeSlowRate(2)});
  EXPECT_EQ(postSwipes("a", 1, makeValidBody()), 200);
  EXPECT_EQ(send("b", "GET", "/api/donation", makeReceipt(1)).status, 200);
  EXPECT_EQ(send("c", "GET", "/api/donation", makeReceipt(1)).status, 429);
  EXPECT_EQ(postSwipes("a", 2, makeValidBody()), 200);
}

TEST_F(RateLimitTest, UploadBytesAreLimitedPerDonorAndPerClient) {
  startRouter({.donorBytes = makeSlowRate(200), .clientBytes = makeSlowRate(300)});
  // An invalid body counts against the limits too.
  const std::string body(100, 'x');
  for (const int expected : {400, 400, 429}) EXPECT_EQ(postSwipes("a", 1, body), expected);
  for (const int expected : {400, 429}) EXPECT_EQ(postSwipes("a", 2, body), expected);
  EXPECT_EQ(postSwipes("b", 3, body), 400);
}

TEST_F(RateLimitTest, OnlyNewDonorsCountAgainstAClientsDonorLimit) {
  const RateLimits limits{.newDonors = makeSlowRate(2)};
  startRouter(limits);
  EXPECT_EQ(postSwipes("a", 1, makeValidBody()), 200);
  // A new router remembers no donors, so it must find this one in the store.
  startRouter(limits);
  EXPECT_EQ(postSwipes("a", 2, "{}"), 400);
  EXPECT_EQ(send("a", "DELETE", "/api/donation", makeReceipt(3)).status, 404);
  EXPECT_EQ(postSwipes("a", 4, makeValidBody()), 429);
  EXPECT_EQ(postSwipes("a", 1, makeValidBody()), 200);
  EXPECT_EQ(postSwipes("b", 4, makeValidBody()), 200);
}

TEST(RateLimiter, RefillsOverTime) {
  RateLimiter limiter({.burst = 1, .perSecond = 1000});
  limiter.consumeTokens("key");
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  EXPECT_NO_THROW(limiter.consumeTokens("key"));
}

TEST(RateLimits, DefaultsMatchTheManual) {
  const std::string manual =
      readFile(test::getSourceDirectory() / "docs/reference/collector-api.md");
  // Matches the last two cells of a row, as in "| 100 MB | 50 kB a second |".
  const std::regex cells(R"(\| ([\d,]+) ?([kMG]B)? \| ([\d,]+) ?([kMG]B)? (?:an?|per) (\w+) \|)");
  const std::map<std::string, double> units{{"", 1},       {"kB", 1e3},   {"MB", 1e6},
                                            {"GB", 1e9},   {"second", 1}, {"minute", 60},
                                            {"hour", 3600}};
  const auto parseQuantity = [&](std::string digits, const std::string& unit) {
    std::erase(digits, ',');
    return std::stod(digits) * units.at(unit);
  };
  const RateLimits defaults;
  std::sregex_iterator row(manual.begin(), manual.end(), cells);
  for (const Rate& rate :
       {defaults.donorRequests, defaults.donorBytes, defaults.clientRequests, defaults.clientBytes,
        defaults.newDonors, defaults.authenticationFailures}) {
    ASSERT_NE(row, std::sregex_iterator());
    const std::smatch match = *row++;
    EXPECT_DOUBLE_EQ(rate.burst, parseQuantity(match[1], match[2])) << match.str();
    EXPECT_DOUBLE_EQ(rate.perSecond, parseQuantity(match[3], match[4]) / units.at(match[5]))
        << match.str();
  }
}

}  // namespace
}  // namespace anyswipe::collector
