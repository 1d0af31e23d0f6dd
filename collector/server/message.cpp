#include "collector/server/message.h"

#include <fmt/format.h>
#include <strings.h>

#include <cstdio>

#include "core/base/error.h"

namespace anyswipe::collector {
namespace {

constexpr int kProtocolVersion = 1;

}  // namespace

Response makeJsonResponse(Json fields) {
  fields["version"] = kProtocolVersion;
  // A parser's message may quote bytes that are not UTF-8.
  return {.contentType = "application/json",
          .headers = {{"Cache-Control", "no-store"}},
          .body = fields.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Response HttpError::toResponse() const {
  Response response = makeJsonResponse({{"error", code_}, {"message", what()}});
  response.status = status_;
  if (status_ == 401) response.headers["WWW-Authenticate"] = "Bearer";
  if (retryAfterSeconds_ > 0) response.headers["Retry-After"] = std::to_string(retryAfterSeconds_);
  return response;
}

HttpError makeInternalServerError(const std::exception& cause) {
  logForOperator(fmt::format("a request failed: {}", cause.what()));
  return {500, "server_error", "the server could not do that: try again later"};
}

void logForOperator(std::string_view message) {
  std::fputs(fmt::format("anyswipe: {}\n", message).c_str(), stderr);
}

std::string getBearerToken(const Request& request) {
  const std::string scheme = "Bearer ";
  const bool matches =
      strncasecmp(request.authorization.c_str(), scheme.c_str(), scheme.size()) == 0;
  return matches ? request.authorization.substr(scheme.size()) : "";
}

JsonWithPoints parseJsonBody(const Request& request) {
  try {
    JsonWithPoints body = parseJsonWithPoints(request.body, "the body");
    if (!body.root.is_object()) throw Error("the body must be a JSON object");
    checkFormatVersion(body.root, "the body", kProtocolVersion);
    return body;
  } catch (const Error& error) {
    throw makeBadRequestError(error.what());
  }
}

}  // namespace anyswipe::collector
