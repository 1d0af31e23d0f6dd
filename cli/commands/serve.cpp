#include "cli/commands/serve_options.h"
#include "cli/support/exit_status.h"
#include "collector/run_server.h"

namespace anyswipe::cli {

int serve(const ServeOptions& options) {
  collector::runServer({.host = options.host,
                        .port = options.port,
                        .dataDirectory = options.dataDirectory,
                        .studyFile = options.studyFile,
                        .isBehindProxy = options.isBehindProxy,
                        .rateLimits = options.disableRateLimits ? collector::kNoRateLimits
                                                                : collector::RateLimits()});
  return kSuccess;
}

}  // namespace anyswipe::cli
