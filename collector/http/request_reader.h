#pragma once

#include "collector/http/connection.h"
#include "collector/http/response_writer.h"

namespace anyswipe::collector {

/// Reads one request with its whole body, and sets `responseOptions` from its headers. Throws an
/// HttpError if the request is malformed, too large or incomplete.
asio::awaitable<Request> readRequest(Connection& connection, const HttpOptions& options,
                                     ResponseOptions& responseOptions);

}  // namespace anyswipe::collector
