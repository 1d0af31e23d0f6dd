#pragma once

#include <string>

namespace anyswipe::cli {

struct ServeOptions {
  std::string host = "127.0.0.1";
  int port = 8080;
  /// The data directory. Default: $XDG_DATA_HOME/anyswipe.
  std::string dataDirectory;
  /// The study file. Default: the built-in trial study.
  std::string studyFile;
  /// Whether to trust the last entry of X-Forwarded-For.
  bool isBehindProxy = false;
  /// Disables the rate limits.
  bool disableRateLimits = false;
};

struct CorpusStudyOptions {
  std::string studyFile;
  std::string outputDirectory;
};

int serve(const ServeOptions& options);
/// Writes study.json and documents/ for a static host.
int writeStudy(const CorpusStudyOptions& options);

}  // namespace anyswipe::cli
