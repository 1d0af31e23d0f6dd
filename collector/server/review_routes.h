#pragma once

#include "collector/server/message.h"
#include "collector/server/rate_limit.h"
#include "collector/store/store.h"
#include "collector/study/study.h"

namespace anyswipe::collector {

/// The routes that are authenticated by the review secret. Each throws an HttpError or a
/// StoreError.
class ReviewRoutes {
 public:
  ReviewRoutes(Store& store, const Study& study, std::string secret, const RateLimits& rateLimits);

  Response handleListSessions(const Request& request);
  Response handleReplay(const Request& request, const std::string& sessionId);
  Response handleVerdicts(const Request& request);
  Response handleDonorExclusion(const Request& request);
  Response handleResults(const Request& request);
  Response handleResultsCsv(const Request& request);

 private:
  void authenticateOperator(const Request& request);

  Store& store_;
  const Study& study_;
  std::string secret_;
  RateLimiter authenticationFailures_;
};

}  // namespace anyswipe::collector
