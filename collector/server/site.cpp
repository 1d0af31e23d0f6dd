#include "collector/server/site.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/text/text_fields.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

std::string getContentType(const fs::path& file) {
  static const std::map<std::string, std::string> kTypes = {
      {".css", "text/css"},          {".gz", "application/gzip"},
      {".html", "text/html"},        {".ico", "image/x-icon"},
      {".js", "text/javascript"},    {".json", "application/json"},
      {".mjs", "text/javascript"},   {".png", "image/png"},
      {".svg", "image/svg+xml"},     {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"}, {".webmanifest", "application/manifest+json"},
      {".woff2", "font/woff2"}};
  const auto found = kTypes.find(file.extension());
  return found == kTypes.end() ? "application/octet-stream" : found->second;
}

bool acceptsEncoding(std::string_view header, std::string_view encoding) {
  while (!header.empty()) {
    std::string_view entry = consumeField(header, ',');
    if (consumeField(entry, ';') != encoding) continue;
    const bool hasZeroQuality =
        !entry.empty() && entry.find_first_of("123456789") == std::string_view::npos;
    return !hasZeroQuality;
  }
  return false;
}

bool isFile(const fs::path& path) {
  std::error_code ignoredError;
  return fs::is_regular_file(path, ignoredError);
}

/// No path segment may start with a dot, which excludes both ".." and hidden files.
bool isSafePath(std::string_view path) {
  return path.starts_with('/') && !path.contains("/.") && !path.contains('\0');
}

}  // namespace

Site::Site(fs::path directory) : directory_(std::move(directory)) {
  if (!fs::is_directory(directory_)) {
    throw Error(fmt::format("site directory {} does not exist: create it with ./run build",
                            directory_.string()));
  }
}

Response Site::handleGet(const Request& request) const {
  if (!isSafePath(request.path)) throw makeNotFoundError();
  fs::path file = directory_.string() + request.path;
  if (request.path.ends_with('/')) file += "index.html";
  if (isFile(file / "index.html")) {
    // A relative URL, so that it also works under a proxy's path prefix.
    return {.status = 301, .headers = {{"Location", file.filename().string() + '/'}}};
  }
  if (!isFile(file)) throw makeNotFoundError();

  // Pages are revalidated on each load, so that a rebuilt site takes effect immediately.
  Response response{
      .contentType = getContentType(file),
      .headers = {{"Cache-Control",
                   request.path.starts_with("/assets/") ? kImmutableCacheControl : "no-cache"},
                  {"Vary", "Accept-Encoding"}}};
  for (const auto& [encoding, extension] : {std::pair("br", ".br"), {"gzip", ".gz"}}) {
    if (!acceptsEncoding(request.acceptEncoding, encoding) || !isFile(file.string() + extension))
      continue;
    file += extension;
    response.headers["Content-Encoding"] = encoding;
    break;
  }
  const std::string etag =
      fmt::format("\"{:x}-{:x}\"", fs::file_size(file),
                  static_cast<std::uint64_t>(fs::last_write_time(file).time_since_epoch().count()));
  response.headers["ETag"] = etag;
  if (request.ifNoneMatch.contains(etag)) {
    response.status = 304;
  } else {
    response.file = file;
  }
  return response;
}

}  // namespace anyswipe::collector
