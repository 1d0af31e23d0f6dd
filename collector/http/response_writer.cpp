#include "collector/http/response_writer.h"

#include <fmt/format.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_future.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/file.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

#include "collector/http/byte_range.h"

namespace anyswipe::collector {
namespace {

namespace beast = boost::beast;

/// The most that is buffered for one write of a file or a static body.
constexpr std::uint64_t kWriteBytes = 65'536;

std::string serializeHeader(const Response& response, bool keepAlive) {
  using beast::http::field;
  beast::http::response_header<> header;
  header.result(response.status);
  header.set("X-Content-Type-Options", "nosniff");
  header.set("Content-Security-Policy", "frame-ancestors 'self'");
  header.set("Referrer-Policy", "no-referrer");
  header.set(field::connection, keepAlive ? "keep-alive" : "close");
  if (!response.contentType.empty()) header.set(field::content_type, response.contentType);
  for (const auto& [name, value] : response.headers) header.set(name, value);
  std::ostringstream text;
  text << header;
  return std::move(text).str();
}

/// Sets the status and headers for the requested range, and returns the bytes to send.
ByteRange applyRange(Response& response, std::uint64_t contentSize,
                     const ResponseOptions& options) {
  response.headers["Accept-Ranges"] = "bytes";
  const auto tag = response.headers.find("ETag");
  const bool isCurrent =
      options.ifRange.empty() || (tag != response.headers.end() && tag->second == options.ifRange);
  const auto range = isCurrent ? parseByteRange(options.range, contentSize) : std::nullopt;
  if (!range) return {0, contentSize};
  if (range->size == 0) {
    response = {.status = 416,
                .headers = {{"Content-Range", fmt::format("bytes */{}", contentSize)}}};
  } else {
    response.status = 206;
    response.headers["Content-Range"] =
        fmt::format("bytes {}-{}/{}", range->offset, range->offset + range->size - 1, contentSize);
  }
  return *range;
}

asio::awaitable<bool> writeFileRange(Connection& connection, beast::file& file, ByteRange range) {
  boost::system::error_code error;
  file.seek(range.offset, error);
  std::string buffer(std::min(range.size, kWriteBytes), '\0');
  while (!error && range.size > 0) {
    const std::size_t byteCount =
        file.read(buffer.data(), std::min(range.size, kWriteBytes), error);
    if (byteCount == 0) break;
    if (!co_await connection.write({buffer.data(), byteCount})) break;
    range.size -= byteCount;
  }
  co_return range.size == 0;
}

/// Runs `response.stream` on a worker, which waits for each write.
asio::awaitable<bool> writeStream(Connection& connection, WorkerPool& workers, Response& response,
                                  const ResponseOptions& options) {
  // HTTP/1.0 has no chunks: closing the connection ends the body.
  const bool isChunked = !options.isHttp10;
  const bool keepAlive = options.keepAlive && isChunked;
  if (isChunked) response.headers["Transfer-Encoding"] = "chunked";
  const std::string header = serializeHeader(response, keepAlive);
  if (!co_await connection.write(header)) co_return false;
  if (options.isHead) co_return keepAlive;

  const auto executor = co_await asio::this_coro::executor;
  bool isOpen = true;
  const auto writeAndWait = [&](std::string_view bytes) {
    isOpen = isOpen && asio::co_spawn(executor, connection.write(bytes), asio::use_future).get();
    return isOpen;
  };
  const std::function<void()> produceBody = [&] {
    response.stream([&](std::string_view text) {
      if (text.empty() || !isChunked) return writeAndWait(text);
      return writeAndWait(beast::buffers_to_string(beast::http::make_chunk(asio::buffer(text))));
    });
    if (isChunked) writeAndWait(beast::buffers_to_string(beast::http::make_chunk_last()));
  };
  try {
    co_await runOnWorker(workers, produceBody);
  } catch (const std::exception& error) {
    logForOperator(fmt::format("a download failed: {}", error.what()));
    connection.abort();
    co_return false;
  }
  co_return (isOpen && keepAlive);
}

}  // namespace

asio::awaitable<bool> writeResponse(Connection& connection, WorkerPool& workers, Response response,
                                    const ResponseOptions& options) {
  if (response.stream) co_return co_await writeStream(connection, workers, response, options);

  beast::file file;
  ByteRange range{0, response.body.size()};
  if (!response.file.empty()) {
    boost::system::error_code error;
    file.open(response.file.c_str(), beast::file_mode::scan, error);
    const std::uint64_t fileSize = error ? 0 : file.size(error);
    if (error) {
      response =
          error == boost::system::errc::no_such_file_or_directory
              ? makeNotFoundError().toResponse()
              : makeInternalServerError(std::system_error(error, response.file)).toResponse();
      range.size = response.body.size();
    } else {
      range = applyRange(response, fileSize, options);
    }
  } else if (!response.staticBody.empty()) {
    range = applyRange(response, response.staticBody.size(), options);
  }
  if (response.status != 304) response.headers["Content-Length"] = std::to_string(range.size);

  // After an error, the following bytes may be the rest of the rejected request.
  const bool keepAlive = options.keepAlive && response.status < 400;
  std::string firstWrite = serializeHeader(response, keepAlive);
  if (options.isHead) range = {};
  std::string_view body =
      response.staticBody.empty() ? std::string_view(response.body) : response.staticBody;
  if (response.file.empty()) body = body.substr(range.offset, range.size);
  if (body.size() <= kWriteBytes) firstWrite += std::exchange(body, {});

  if (!co_await connection.write(firstWrite)) co_return false;
  const bool isComplete = co_await (
      response.file.empty() ? connection.write(body) : writeFileRange(connection, file, range));
  co_return (isComplete && keepAlive);
}

}  // namespace anyswipe::collector
