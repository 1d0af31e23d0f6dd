// Requests and responses as handlers see them, so that only collector/http compiles the HTTP
// library.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "collector/upload/json_with_points.h"
#include "core/base/json.h"

namespace anyswipe::collector {

inline constexpr std::size_t kMaxBodyBytes = 2 * 1024 * 1024;

struct Request {
  /// HEAD comes as GET.
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;
  std::string authorization;
  std::string acceptEncoding;
  std::string ifNoneMatch;
  /// A keyed hash of the client's IP address. Handlers never see the address itself.
  std::string client;
  std::string body;
};

/// Writes part of a streamed body. Returns false once the client has disconnected.
using BodyWriter = std::function<bool(std::string_view)>;

/// The content is `body`, unless `staticBody`, `file` or `stream` is set.
struct Response {
  int status = 200;
  std::string contentType = {};
  std::map<std::string, std::string> headers = {};
  std::string body = {};
  /// Must outlive the response. It is sent without a copy, however slowly the client reads.
  std::string_view staticBody = {};
  std::string file = {};
  std::function<void(const BodyWriter&)> stream = {};
};

/// Returns a response with `fields` and the protocol's "version".
Response makeJsonResponse(Json fields);

/// An error of docs/reference/collector-api.md. Its message is sent to the client.
class HttpError : public std::runtime_error {
 public:
  HttpError(int status, const char* code, const std::string& message, int retryAfterSeconds = 0)
      : std::runtime_error(message),
        status_(status),
        code_(code),
        retryAfterSeconds_(retryAfterSeconds) {}

  [[nodiscard]] Response toResponse() const;

 private:
  int status_;
  const char* code_;
  int retryAfterSeconds_;
};

inline HttpError makeBadRequestError(const std::string& message) {
  return {400, "bad_request", message};
}
inline HttpError makeNotFoundError() { return {404, "not_found", "no such route or resource"}; }
inline HttpError makeTooLargeError() {
  return {413, "too_large", "the request body exceeds the limit of 2 MB"};
}

/// Logs `cause`, and returns a 500 error that does not reveal it.
HttpError makeInternalServerError(const std::exception& cause);
/// Writes a line to standard error. `message` must not contain any request data.
void logForOperator(std::string_view message);

/// Returns the token of the Authorization header, or an empty string if there is no bearer token.
std::string getBearerToken(const Request& request);
/// Throws a 400 HttpError unless the body is a JSON object with a supported "version".
JsonWithPoints parseJsonBody(const Request& request);

}  // namespace anyswipe::collector
