#include "collector/server/rate_limit.h"

#include <algorithm>
#include <cmath>

#include "collector/server/message.h"

namespace anyswipe::collector {
namespace {

constexpr std::size_t kMaxBucketCount = 200'000;

}  // namespace

double RateLimiter::computeTokenCount(const Bucket& bucket, Clock::time_point now) const {
  const std::chrono::duration<double> elapsed = now - bucket.updatedAt;
  return std::min(rate_.burst, bucket.tokenCount + elapsed.count() * rate_.perSecond);
}

void RateLimiter::acquireTokens(const std::string& key, double requiredCount,
                                double consumedCount) {
  if (std::isinf(rate_.burst)) return;
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (now - lastPruned_ > std::chrono::minutes(1)) {
    std::erase_if(buckets_, [&](const auto& entry) {
      return computeTokenCount(entry.second, now) >= rate_.burst;
    });
    lastPruned_ = now;
  }
  // Fail open: clearing admits a few extra requests, whereas rejecting would block every client.
  if (buckets_.size() >= kMaxBucketCount) buckets_.clear();

  Bucket& bucket = buckets_.try_emplace(key, Bucket{rate_.burst, now}).first->second;
  bucket = {computeTokenCount(bucket, now), now};
  if (bucket.tokenCount < requiredCount) {
    throw HttpError(
        429, "too_fast", "too many requests: wait, and try again",
        static_cast<int>(std::ceil((requiredCount - bucket.tokenCount) / rate_.perSecond)));
  }
  bucket.tokenCount -= consumedCount;
}

}  // namespace anyswipe::collector
