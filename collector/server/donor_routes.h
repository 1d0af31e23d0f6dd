#pragma once

#include <mutex>
#include <semaphore>
#include <unordered_set>

#include "collector/server/message.h"
#include "collector/server/rate_limit.h"
#include "collector/store/store.h"
#include "collector/study/study.h"

namespace anyswipe::collector {

/// The routes that are authenticated by a receipt. Each throws an HttpError or a StoreError.
class DonorRoutes {
 public:
  DonorRoutes(Store& store, const Study& study, const RateLimits& rateLimits);

  Response handleUpload(const Request& request);
  Response handleEnrollment(const Request& request);
  Response handleGetParticipant(const Request& request);
  Response handleGetDonation(const Request& request);
  Response handleDownload(const Request& request);
  Response handleWithdrawal(const Request& request);

 private:
  static constexpr int kMaxConcurrentUploadCount = 32;

  /// Returns the hash of the request's receipt, and applies the donor's request rate limit.
  std::string authenticateDonor(const Request& request);
  /// If `donor` is not in the store, consumes one of the new-donor tokens of `client`.
  void rateLimitNewDonor(const std::string& donor, const std::string& client);
  Upload parseAndValidateUpload(const Request& request);
  const ConsentScope& getConsentScope(const std::string& consent);

  Store& store_;
  const Study& study_;
  UploadLimits uploadLimits_;
  RateLimiter donorRequests_;
  RateLimiter donorBytes_;
  RateLimiter clientBytes_;
  RateLimiter newDonors_;
  /// A parsed body is many times larger than its text, so this bounds how many exist at once.
  std::counting_semaphore<kMaxConcurrentUploadCount> parseSemaphore_{kMaxConcurrentUploadCount};

  std::mutex mutex_;
  std::unordered_set<std::string> knownDonors_;
  std::map<std::string, ConsentScope> scopes_;
};

}  // namespace anyswipe::collector
