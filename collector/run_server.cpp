#include "collector/run_server.h"

#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "collector/http/http_server.h"
#include "collector/server/data_directory_lock.h"
#include "collector/server/router.h"
#include "native/assets.h"

namespace anyswipe::collector {
namespace {

constexpr timespec kPurgeInterval{.tv_sec = 3600, .tv_nsec = 0};

/// New threads inherit the signal mask, so only sigtimedwait receives these signals.
sigset_t blockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

/// Logs a failure, such as a full disk, since it must not stop donors from accessing their data.
void tryPurgeExpiredSessions(Store& store) {
  try {
    if (const std::size_t erasedCount = store.purgeExpiredSessions(); erasedCount > 0) {
      logForOperator(fmt::format("sessions erased at the end of their retention: {}", erasedCount));
    }
  } catch (const std::exception& error) {
    logForOperator(fmt::format(
        "could not erase expired sessions, and will try again in an hour: {}", error.what()));
  }
}

std::string formatServerUrl(const std::string& host, int port) {
  const bool isIpv6 = host.contains(':');
  return fmt::format("http://{}:{}/", isIpv6 ? '[' + host + ']' : host, port);
}

}  // namespace

void runServer(const ServerOptions& options) {
  // Exceeding the file size limit then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  // The server keeps running if the process that reads its log exits.
  std::signal(SIGPIPE, SIG_IGN);
  const Study study(options.studyFile);
  for (const std::string& warning : study.warnings()) logForOperator(warning);
  const Site site(getInstallDirectory() / "site");
  HttpServer server(options.host, options.port, {.isBehindProxy = options.isBehindProxy});

  const sigset_t stopSignals = blockStopSignals();
  const DataDirectoryLock dataDirectory(resolveDataDirectory(options.dataDirectory));
  const std::string secret = dataDirectory.loadOrCreateReviewSecret();
  Store store(dataDirectory.path());
  tryPurgeExpiredSessions(store);
  registerStudy(store, study);
  if (study.settings().isTrial && store.hasRealStudy()) {
    logForOperator(
        fmt::format("{} contains a real study, so trial swipes are not counted or exported",
                    dataDirectory.path().string()));
  }
  Router router(store, study, site, secret, options.rateLimits);

  // A browser never sends a URL's fragment, so the secret stays out of a proxy's log.
  // A failed write is ignored: the log may be on a full disk, and donors must still withdraw.
  std::cout << fmt::format(
      "Anyswipe is at {0} (Ctrl+C stops it)\n"
      "Donations are kept in {1}\n"
      "Review them at {0}donate/review/#secret={2}\n",
      formatServerUrl(options.host, server.port()), dataDirectory.path().string(), secret);
  if (study.settings().isTrial) {
    std::cout << "This is the trial study, which expires nothing: a real one needs --study FILE\n";
  }
  std::cout.flush();

  const auto purgeUntilStopped = [&] {
    while (sigtimedwait(&stopSignals, nullptr, &kPurgeInterval) < 0) tryPurgeExpiredSessions(store);
  };
  server.serve([&](const Request& request) { return router.handleRequest(request); },
               purgeUntilStopped);
}

}  // namespace anyswipe::collector
