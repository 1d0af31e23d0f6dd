#include "collector/server/router.h"

#include <fmt/format.h>

#include "collector/base/nullable_json.h"

namespace anyswipe::collector {
namespace {

constexpr std::int64_t kStorageWarningIntervalMs = 60'000;

std::optional<std::string> stripPrefix(std::string_view prefix, const std::string& text) {
  return text.starts_with(prefix) ? std::optional(text.substr(prefix.size())) : std::nullopt;
}

}  // namespace

Router::Router(Store& store, const Study& study, const Site& site, std::string reviewSecret,
               const RateLimits& rateLimits)
    : store_(store),
      study_(study),
      site_(site),
      clientRequests_(rateLimits.clientRequests),
      donorRoutes_(store, study, rateLimits),
      reviewRoutes_(store, study, std::move(reviewSecret), rateLimits) {}

Response Router::handleRequest(const Request& request) {
  try {
    return routeRequest(request);
  } catch (const HttpError& error) {
    return error.toResponse();
  } catch (const StoreError& error) {
    return makeStoreErrorResponse(error);
  } catch (const std::exception& error) {
    return makeInternalServerError(error).toResponse();
  }
}

Response Router::routeRequest(const Request& request) {
  if (request.path.starts_with("/api/")) return routeApiRequest(request);
  if (request.method != "GET") throw makeNotFoundError();
  if (request.path == "/donate/study.json") return handleGetStudy();
  if (const auto file = stripPrefix("/donate/documents/", request.path))
    return handleGetDocument(*file);
  return site_.handleGet(request);
}

Response Router::routeApiRequest(const Request& request) {
  clientRequests_.consumeTokens(request.client);
  const std::string endpoint = request.method + ' ' + request.path;
  if (endpoint == "POST /api/swipes") return donorRoutes_.handleUpload(request);
  if (endpoint == "POST /api/participant") return donorRoutes_.handleEnrollment(request);
  if (endpoint == "GET /api/participant") return donorRoutes_.handleGetParticipant(request);
  if (endpoint == "GET /api/donation") return donorRoutes_.handleGetDonation(request);
  if (endpoint == "GET /api/donation/download") return donorRoutes_.handleDownload(request);
  if (endpoint == "DELETE /api/donation") return donorRoutes_.handleWithdrawal(request);

  if (endpoint == "GET /api/progress") return handleGetProgress();
  if (const auto version = stripPrefix("GET /api/coverage/", endpoint))
    return handleGetCoverage(*version);

  if (endpoint == "GET /api/review/sessions") return reviewRoutes_.handleListSessions(request);
  if (const auto id = stripPrefix("GET /api/review/sessions/", endpoint)) {
    return reviewRoutes_.handleReplay(request, *id);
  }
  if (endpoint == "POST /api/review/verdicts") return reviewRoutes_.handleVerdicts(request);
  if (endpoint == "POST /api/review/donors") return reviewRoutes_.handleDonorExclusion(request);
  if (endpoint == "GET /api/review/results") return reviewRoutes_.handleResults(request);
  if (endpoint == "GET /api/review/results.csv") return reviewRoutes_.handleResultsCsv(request);
  throw makeNotFoundError();
}

Response Router::makeStoreErrorResponse(const StoreError& error) {
  const auto makeResponse = [&](int status, const char* code) {
    return HttpError(status, code, error.what()).toResponse();
  };
  switch (error.reason()) {
    case StoreError::kBadSession:
      return makeResponse(400, "bad_session");
    case StoreError::kUnknownReceipt:
      return makeResponse(404, "unknown_receipt");
    case StoreError::kWithdrawn:
      return makeResponse(410, "withdrawn");
    case StoreError::kClosed:
      return makeResponse(403, "closed");
    case StoreError::kStorageFull:
      break;
  }
  if (getEpochMs() - lastStorageWarningMs_ > kStorageWarningIntervalMs) {
    lastStorageWarningMs_ = getEpochMs();
    logForOperator(fmt::format(
        "donations are being rejected: the disk is full, or they have reached storage_mb ({})",
        study_.settings().storageMegabytes));
  }
  return makeResponse(507, "storage_full");
}

Response Router::handleGetStudy() const {
  const std::optional<std::int64_t> goal = study_.settings().goal;
  const bool isClosed = goal && std::cmp_greater_equal(store_.getCountedSwipeCount(), *goal);
  return {.contentType = "application/json",
          .headers = {{"Cache-Control", "no-cache"}},
          .body = study_.formatStudyJson(true, isClosed)};
}

Response Router::handleGetDocument(const std::string& file) const {
  const std::size_t dot = file.find('.');
  if (dot == std::string::npos || file.substr(dot) != ".json") throw makeNotFoundError();
  const std::string version = file.substr(0, dot);
  Response response{.contentType = "application/json",
                    .headers = {{"Cache-Control", kImmutableCacheControl}}};
  if (const auto current = study_.documents().find(version); current != study_.documents().end()) {
    response.staticBody = current->second;
  } else if (std::optional<std::string> storedText = store_.findDocument(version)) {
    response.body = *std::move(storedText);
  } else {
    throw makeNotFoundError();
  }
  return response;
}

Response Router::handleGetProgress() const {
  const Progress progress = store_.getProgress();
  Json groups = Json::array();
  for (const Progress::Group& group : progress.groups) {
    groups.push_back({{"language", group.language},
                      {"layout", toNullableJson(group.layoutName)},
                      {"swipes", group.swipeCount},
                      {"donors", group.donorCount}});
  }
  return makeJsonResponse({{"swipes", progress.swipeCount},
                           {"donors", progress.donorCount},
                           {"goal", toNullableJson(study_.settings().goal)},
                           {"groups", std::move(groups)}});
}

Response Router::handleGetCoverage(const std::string& version) const {
  const std::optional<Coverage> coverage = store_.getCoverage(version);
  if (!coverage) throw makeNotFoundError();
  Json counts = Json::object();
  for (const auto& [itemIndex, swipeCount] : *coverage)
    counts[std::to_string(itemIndex)] = swipeCount;
  return makeJsonResponse({{"counts", std::move(counts)}});
}

}  // namespace anyswipe::collector
