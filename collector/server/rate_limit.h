#pragma once

#include <chrono>
#include <limits>
#include <mutex>
#include <string>
#include <unordered_map>

namespace anyswipe::collector {

struct Rate {
  /// The bucket's capacity.
  double burst = 0;
  double perSecond = 0;
};

/// The defaults are the table in docs/reference/collector-api.md. A client is an IP address.
struct RateLimits {
  /// A fast donor makes one swipe per second, of up to 10 kB, and may upload days of offline
  /// swipes.
  Rate donorRequests{.burst = 600, .perSecond = 5};
  Rate donorBytes{.burst = 100e6, .perSecond = 50e3};
  /// One client may be a classroom of 200 such donors, with a new class each hour. The request rate
  /// is twice theirs at one swipe per request, and the burst allows a backlog of 300 swipes each.
  Rate clientRequests{.burst = 60'000, .perSecond = 400};
  Rate clientBytes{.burst = 1e9, .perSecond = 2e6};
  Rate newDonors{.burst = 1000, .perSecond = 1000.0 / 3600};
  Rate authenticationFailures{.burst = 20, .perSecond = 0.1};
};

inline constexpr Rate kUnlimitedRate{.burst = std::numeric_limits<double>::infinity()};
inline constexpr RateLimits kNoRateLimits{kUnlimitedRate, kUnlimitedRate, kUnlimitedRate,
                                          kUnlimitedRate, kUnlimitedRate, kUnlimitedRate};

/// An in-memory token bucket for each key. Buckets that have refilled are pruned periodically.
class RateLimiter {
 public:
  explicit RateLimiter(Rate rate) : rate_(rate) {}

  /// consumeTokens() and requireAvailableToken() throw a 429 HttpError with a Retry-After if the
  /// bucket has too few tokens.
  void consumeTokens(const std::string& key, double tokenCount = 1) {
    acquireTokens(key, tokenCount, tokenCount);
  }
  void requireAvailableToken(const std::string& key) { acquireTokens(key, 1, 0); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Bucket {
    double tokenCount = 0;
    Clock::time_point updatedAt;
  };

  void acquireTokens(const std::string& key, double requiredCount, double consumedCount);
  [[nodiscard]] double computeTokenCount(const Bucket& bucket, Clock::time_point now) const;

  Rate rate_;
  std::mutex mutex_;
  std::unordered_map<std::string, Bucket> buckets_;
  Clock::time_point lastPruned_ = Clock::now();
};

}  // namespace anyswipe::collector
