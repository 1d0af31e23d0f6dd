
#include <fmt/format.h>

#include "collector/server/router.h"
#include "collector/store/saved_file.h"
#include "core/text/text_fields.h"
#include "native/files.h"
#include "tests/fuzz/parsers.h"
#include "tests/fuzz/temporary_directory.h"

namespace anyswipe::fuzz {
namespace {

using namespace collector;

/// Serves as both the donor's receipt and the operator's secret.
constexpr std::string_view kSecret = "00000000000000000000000000000000";

struct FuzzServer {
  FuzzServer() {
    registerStudy(store, study);
    importSavedFile(store, readFile(ANYSWIPE_SOURCE_DIR "/tests/stored/saved-donation-1.json"));
    importSavedFile(store, readFile(ANYSWIPE_SOURCE_DIR "/tests/stored/saved-donation-2.json"));
  }

  TemporaryDirectory directory;
  Store store{directory.path / "data"};
  Study study{ANYSWIPE_SOURCE_DIR "/tests/stored/study-1/study.yaml"};
  Site site{ANYSWIPE_SOURCE_DIR "/tests/stored/study-1"};
  Router router{store, study, site, std::string(kSecret), kNoRateLimits};
};

/// Parses a first line of the form "METHOD PATH?NAME=VALUE&…". The remaining lines are the body.
Request parseFuzzRequest(std::string_view input) {
  std::string_view line = consumeField(input, '\n');
  Request request;
  request.method = consumeField(line, ' ');
  request.path = consumeField(line, '?');
  while (!line.empty()) {
    std::string_view pair = consumeField(line, '&');
    const std::string name(consumeField(pair, '='));
    request.query[name] = pair;
  }
  request.authorization = fmt::format("Bearer {}", kSecret);
  request.acceptEncoding = input.substr(0, 40);
  request.body = input;
  return request;
}

}  // namespace

void fuzzRequestOrSavedFile(std::string_view input) {
  static FuzzServer server;
  if (input.starts_with('{')) {
    importSavedFile(server.store, input);
    return;
  }
  Request request = parseFuzzRequest(input);
  // Invalidate the receipt, because a withdrawal would stop the only donor from uploading.
  if (request.method == "DELETE") request.authorization.back() = '1';
  const Response response = server.router.handleRequest(request);
  require(response.status < 500, "no request may cause a 5xx response");
  if (response.stream) response.stream([](std::string_view) { return true; });
  if (response.status >= 400) throw Error(response.body);
}

}  // namespace anyswipe::fuzz
