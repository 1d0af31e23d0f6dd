#include "collector/server/review_routes.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "collector/base/crypto.h"
#include "collector/base/nullable_json.h"
#include "collector/results/results_csv.h"
#include "collector/results/results_json.h"
#include "collector/study/layout_names.h"

namespace anyswipe::collector {
namespace {

/// Returns an empty string if the query has no parameter `name`.
std::string getQueryParameter(const Request& request, const std::string& name) {
  const auto found = request.query.find(name);
  return found == request.query.end() ? "" : found->second;
}

std::optional<std::int64_t> getIntegerParameter(const Request& request, const std::string& name) {
  const std::string digits = getQueryParameter(request, name);
  if (digits.empty()) return std::nullopt;
  std::int64_t number = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end) {
    throw makeBadRequestError(fmt::format("\"{}\" must be an integer, got \"{}\"", name, digits));
  }
  return number;
}

SessionFilter parseSessionFilter(const std::string& name) {
  if (name.empty() || name == "all") return SessionFilter::kAll;
  if (name == "flagged") return SessionFilter::kFlagged;
  if (name == "excluded") return SessionFilter::kExcluded;
  throw makeBadRequestError(R"("show" must be all, flagged or excluded)");
}

ReviewStatus parseReviewStatus(const Json& name) {
  if (name == "exclude") return ReviewStatus::kExclude;
  if (name == "include") return ReviewStatus::kInclude;
  if (name == "clear") return ReviewStatus::kClear;
  throw makeBadRequestError(R"("verdict" must be exclude, include or clear)");
}

std::vector<std::string> readSessionIds(const Json& body) {
  const Json ids = body.value("sessions", Json());
  if (!ids.is_array() || !std::ranges::all_of(ids, &Json::is_string)) {
    throw makeBadRequestError(R"("sessions" must be an array of session ids)");
  }
  return ids.get<std::vector<std::string>>();
}

const char* formatReviewStatus(ReviewStatus status) {
  if (status == ReviewStatus::kClear) return "clear";
  return status == ReviewStatus::kExclude ? "exclude" : "include";
}

Json sessionListEntryToJson(const SessionListEntry& entry, const Store& store) {
  const SessionRecord& session = entry.session;
  Json conditionName;
  if (session.participantId) {
    conditionName =
        store.findDesign(session.consentVersion)->conditions.at(session.conditionIndex).name;
  }
  return {{"number", session.rowId},
          {"id", session.publicId},
          {"started", session.startedAtMs},
          {"language", session.language},
          {"layout", session.layoutName.value_or(generateLayoutName(session.geometryHash))},
          {"pointer", session.pointer},
          {"swipes", session.swipeCount},
          {"mean_distance", toNullableJson(session.meanDistance)},
          {"flag", toNullableJson(session.flag)},
          {"excluded", toNullableJson(session.isExcluded)},
          {"verdict", formatReviewStatus(session.reviewStatus)},
          {"trial_excluded", session.isExcludedAsTrial},
          {"donor_excluded", session.isDonorExcluded},
          {"participant", toNullableJson(session.participantId)},
          {"condition", std::move(conditionName)},
          {"donor", session.donorRowId},
          {"donor_sessions", entry.donorSessionCount}};
}

}  // namespace

ReviewRoutes::ReviewRoutes(Store& store, const Study& study, std::string secret,
                           const RateLimits& rateLimits)
    : store_(store),
      study_(study),
      secret_(std::move(secret)),
      authenticationFailures_(rateLimits.authenticationFailures) {}

void ReviewRoutes::authenticateOperator(const Request& request) {
  // The correct secret is rate-limited too, or the limit would not slow down guessing.
  authenticationFailures_.requireAvailableToken(request.client);
  if (constantTimeEquals(getBearerToken(request), secret_)) return;
  authenticationFailures_.consumeTokens(request.client);
  throw HttpError(401, "bad_secret",
                  "wrong review secret: open the review URL that the server prints at startup");
}

Response ReviewRoutes::handleListSessions(const Request& request) {
  authenticateOperator(request);
  const SessionFilter filter = parseSessionFilter(getQueryParameter(request, "show"));
  const std::int64_t beforeRowId = getIntegerParameter(request, "before").value_or(INT64_MAX);
  Json sessions = Json::array();
  for (const SessionListEntry& entry : store_.listSessions(filter, beforeRowId)) {
    sessions.push_back(sessionListEntryToJson(entry, store_));
  }
  return makeJsonResponse({{"sessions", std::move(sessions)}});
}

Response ReviewRoutes::handleReplay(const Request& request, const std::string& sessionId) {
  authenticateOperator(request);
  const std::int64_t afterRowId = getIntegerParameter(request, "after").value_or(0);
  const std::optional<SessionRecord> session = store_.findSession(sessionId);
  if (!session) throw makeNotFoundError();
  Json swipes = Json::array();
  for (const SwipeRecord& swipe : store_.listSwipes(sessionId, afterRowId)) {
    swipes.push_back({{"id", swipe.rowId},
                      {"word", swipe.word},
                      {"distance", swipe.distance},
                      {"data", pointsToJson(swipe.points)}});
  }
  return makeJsonResponse(
      {{"layout", Json::parse(session->layoutJson)}, {"swipes", std::move(swipes)}});
}

Response ReviewRoutes::handleVerdicts(const Request& request) {
  authenticateOperator(request);
  const Json body = parseJsonBody(request).root;
  const std::vector<std::string> ids = readSessionIds(body);
  const ReviewStatus status = parseReviewStatus(body.value("verdict", Json()));
  return makeJsonResponse({{"judged", store_.setReviewStatus(ids, status)}});
}

Response ReviewRoutes::handleDonorExclusion(const Request& request) {
  authenticateOperator(request);
  const Json body = parseJsonBody(request).root;
  const std::vector<std::string> ids = readSessionIds(body);
  const Json isExcluded = body.value("excluded", Json());
  if (!isExcluded.is_boolean()) throw makeBadRequestError(R"("excluded" must be true or false)");
  return makeJsonResponse({{"donors", store_.setDonorsExcluded(ids, isExcluded.get<bool>())}});
}

Response ReviewRoutes::handleResults(const Request& request) {
  authenticateOperator(request);
  std::vector<StudyResults> results = computeResults(store_);
  // The current design is first, with its current names, even before it has a participant.
  if (const std::optional<StudyDesign>& design = study_.settings().design) {
    StudyResults current{design->computeId(), std::make_shared<const StudyDesign>(*design), {}};
    const auto stored = std::ranges::find(results, current.designId, &StudyResults::designId);
    if (stored != results.end()) {
      current.participants = std::move(stored->participants);
      results.erase(stored);
    }
    results.insert(results.begin(), std::move(current));
  }
  Json studies = Json::array();
  for (const StudyResults& study : results) studies.push_back(studyResultsToJson(study));
  return makeJsonResponse({{"studies", std::move(studies)}});
}

Response ReviewRoutes::handleResultsCsv(const Request& request) {
  authenticateOperator(request);
  const std::string rowUnit = getQueryParameter(request, "by");
  if (!rowUnit.empty() && rowUnit != "condition" && rowUnit != "block") {
    throw makeBadRequestError(R"("by" must be condition or block)");
  }
  return {.contentType = "text/csv; charset=utf-8",
          .headers = {{"Cache-Control", "no-store"},
                      {"Content-Disposition", R"(attachment; filename="anyswipe-results.csv")"}},
          .body = formatResultsCsv(computeResults(store_), rowUnit == "block")};
}

}  // namespace anyswipe::collector
