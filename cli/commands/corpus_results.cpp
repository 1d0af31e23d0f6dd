#include <algorithm>
#include <iostream>

#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "cli/support/output.h"
#include "collector/results/results_csv.h"

namespace anyswipe::cli {
namespace {

struct CorpusResultsOptions {
  std::string dataDirectory;
  std::string rowUnit = "condition";
};

int printResults(const CorpusResultsOptions& options) {
  collector::Store store(collector::resolveDataDirectory(options.dataDirectory),
                         {.createIfMissing = false});
  store.purgeExpiredSessions();
  const std::string csv =
      collector::formatResultsCsv(collector::computeResults(store), options.rowUnit == "block");
  print(csv);
  if (std::ranges::count(csv, '\n') == 1) {
    std::cerr << "anyswipe: there are no results: they require a study file with \"conditions\", "
                 "and a participant who has finished a phrase after the practice\n";
  }
  return kSuccess;
}

}  // namespace

void addCorpusResultsSubcommand(CLI::App& parent) {
  CLI::App& command =
      *parent.add_subcommand("results", "Print a study's speeds and error rates as CSV");
  CorpusResultsOptions& options = setHandler(command, printResults);
  addDataDirectoryOption(command, options.dataDirectory);
  command
      .add_option("--by", options.rowUnit,
                  "A row for each participant and condition (the default), or for each block too")
      ->check(CLI::IsMember({"condition", "block"}));
}

}  // namespace anyswipe::cli
