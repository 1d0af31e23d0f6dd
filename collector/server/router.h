#pragma once

#include <atomic>

#include "collector/server/donor_routes.h"
#include "collector/server/review_routes.h"
#include "collector/server/site.h"

namespace anyswipe::collector {

/// Dispatches the requests of docs/reference/collector-api.md, and serves any other from the static
/// site. Thread-safe.
class Router {
 public:
  /// `store`, `study` and `site` must outlive this. Call registerStudy before handling requests.
  Router(Store& store, const Study& study, const Site& site, std::string reviewSecret,
         const RateLimits& rateLimits);

  /// Converts every exception to an error response.
  Response handleRequest(const Request& request);

 private:
  Response routeRequest(const Request& request);
  Response routeApiRequest(const Request& request);
  Response makeStoreErrorResponse(const StoreError& error);

  [[nodiscard]] Response handleGetStudy() const;
  [[nodiscard]] Response handleGetDocument(const std::string& file) const;
  [[nodiscard]] Response handleGetProgress() const;
  [[nodiscard]] Response handleGetCoverage(const std::string& version) const;

  Store& store_;
  const Study& study_;
  const Site& site_;
  RateLimiter clientRequests_;
  DonorRoutes donorRoutes_;
  ReviewRoutes reviewRoutes_;
  std::atomic<std::int64_t> lastStorageWarningMs_ = 0;
};

}  // namespace anyswipe::collector
