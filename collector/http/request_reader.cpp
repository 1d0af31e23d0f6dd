#include "collector/http/request_reader.h"

#include <fmt/format.h>

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/dynamic_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <charconv>

#include "collector/server/client_address.h"

namespace anyswipe::collector {
namespace {

namespace http = boost::beast::http;

/// Unlike string_body, dynamic_body allocates only for bytes that have arrived.
using RequestParser = http::request_parser<http::dynamic_body>;

constexpr std::uint32_t kMaxHeaderBytes = 60'000;

/// A % that starts no escape sequence is kept.
std::string decodePercentEscapes(std::string_view text) {
  std::string decoded;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char* digits = text.data() + index + 1;
    unsigned char byte = 0;
    const bool isEscape = text[index] == '%' && index + 2 < text.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += isEscape ? static_cast<char>(byte) : text[index];
    if (isEscape) index += 2;
  }
  return decoded;
}

/// Removes and returns the text before the first `separator`, and removes the separator.
std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view prefix = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(prefix.size() + 1, text.size()));
  return prefix;
}

void parseTarget(std::string_view target, Request& request) {
  request.path = decodePercentEscapes(takeUntil(target, '?'));
  while (!target.empty()) {
    std::string_view parameter = takeUntil(target, '&');
    std::string name = decodePercentEscapes(takeUntil(parameter, '='));
    request.query.emplace(std::move(name), decodePercentEscapes(parameter));
  }
}

void validateHeader(const RequestParser& parser) {
  const auto& header = parser.get();
  if (header.contains(http::field::content_encoding) ||
      header[http::field::content_type].starts_with("multipart/form-data")) {
    throw makeBadRequestError("send the body as plain JSON, not compressed or as a form");
  }
  // The parser would read the body of another transfer coding as the next request.
  if (header.contains(http::field::transfer_encoding) &&
      !(parser.chunked() &&
        boost::beast::iequals(header[http::field::transfer_encoding], "chunked"))) {
    throw makeBadRequestError(R"(Transfer-Encoding must be "chunked")");
  }
}

Request makeRequest(const http::request_header<>& header, const std::string& peerClient,
                    bool isBehindProxy) {
  Request request;
  request.method = header.method() == http::verb::head ? "GET" : header.method_string();
  parseTarget(header.target(), request);
  request.authorization = header[http::field::authorization];
  request.acceptEncoding = header[http::field::accept_encoding];
  request.ifNoneMatch = header[http::field::if_none_match];
  const auto [first, end] = header.equal_range("X-Forwarded-For");
  request.client = isBehindProxy && first != end
                       ? hashClientAddress(getLastForwardedAddress(std::prev(end)->value()))
                       : peerClient;
  return request;
}

/// Passes the buffered input to `parser`. Returns false if the parser needs more input.
bool parseInput(RequestParser& parser, boost::beast::flat_buffer& input) {
  // RFC 9112, section 2.2: empty lines before the request line are ignored.
  while (!parser.got_some() && input.size() > 0 &&
         std::string_view("\r\n").contains(*static_cast<const char*>(input.data().data()))) {
    input.consume(1);
  }
  if (input.size() == 0) return false;
  boost::system::error_code error;
  input.consume(parser.put(input.data(), error));
  if (error == http::error::body_limit) throw makeTooLargeError();
  // The parser sets no limit on the length of a chunk's header.
  if (error == http::error::need_more && input.size() <= kMaxHeaderBytes) return false;
  if (error)
    throw makeBadRequestError(fmt::format("the request could not be read: {}", error.message()));
  return true;
}

asio::awaitable<void> parseSome(RequestParser& parser, Connection& connection,
                                const HttpOptions& options,
                                Connection::Clock::time_point deadline) {
  while (!parseInput(parser, connection.input())) {
    const auto timeout = std::min<Connection::Clock::duration>(options.stallTimeout,
                                                               deadline - Connection::Clock::now());
    const bool hasInput = co_await connection.readSome(timeout);
    // Not a 400, which would tell the page that a retry cannot succeed.
    if (!hasInput || timeout.count() <= 0) {
      throw HttpError(408, "timeout", "the request was truncated or timed out");
    }
  }
}

}  // namespace

asio::awaitable<Request> readRequest(Connection& connection, const HttpOptions& options,
                                     ResponseOptions& responseOptions) {
  const auto deadline = Connection::Clock::now() + options.requestTimeout;
  RequestParser parser;
  parser.header_limit(kMaxHeaderBytes);
  parser.body_limit(kMaxBodyBytes);
  while (!parser.is_header_done()) co_await parseSome(parser, connection, options, deadline);

  const auto& message = parser.get();
  responseOptions.isHead = message.method() == http::verb::head;
  responseOptions.isHttp10 = message.version() < 11;
  responseOptions.keepAlive = parser.keep_alive();
  responseOptions.range = message[http::field::range];
  responseOptions.ifRange = message[http::field::if_range];
  validateHeader(parser);
  Request request = makeRequest(message.base(), connection.client(), options.isBehindProxy);

  if (!parser.is_done() && !responseOptions.isHttp10 &&
      boost::beast::iequals(message[http::field::expect], "100-continue")) {
    co_await connection.write("HTTP/1.1 100 Continue\r\n\r\n");
  }
  parser.eager(true);
  while (!parser.is_done()) co_await parseSome(parser, connection, options, deadline);
  request.body = boost::beast::buffers_to_string(message.body().data());
  co_return request;
}

}  // namespace anyswipe::collector
