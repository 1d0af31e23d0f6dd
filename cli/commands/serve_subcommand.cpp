#include "cli/commands/serve_options.h"
#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"

namespace anyswipe::cli {

void addServeSubcommand(CLI::App& parent) {
  CLI::App& command = *parent.add_subcommand("serve", "Serve the site, and collect donated swipes");
  ServeOptions& options = setHandler(command, serve);
  command.add_option("--port", options.port, "Default: 8080; 0 selects a free port")
      ->check(CLI::Range(0, 65535));
  command.add_option("--host", options.host, "Default: 127.0.0.1")->type_name("ADDRESS");
  addDataDirectoryOption(command, options.dataDirectory);
  addStudyFileOption(command, options.studyFile);
  command.add_flag("--behind-proxy", options.isBehindProxy,
                   "Read client IP addresses from X-Forwarded-For");
  command.add_flag("--no-limits", options.disableRateLimits,
                   "Disable the rate limits, for benchmarks");
}

}  // namespace anyswipe::cli
