#include <fmt/format.h>

#include <iostream>

#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "cli/support/output.h"
#include "collector/export/export.h"
#include "collector/store/data_directory.h"

namespace anyswipe::cli {
namespace {

struct CorpusExportOptions {
  std::string dataDirectory;
  std::string outputDirectory;
  bool includesFlagged = false;
};

int exportCorpus(const CorpusExportOptions& options) {
  const collector::ExportSummary summary = [&] {
    StatusLine statusLine;
    const auto onRow = [&](std::size_t exportedCount, std::size_t totalCount) {
      statusLine.show(
          [&] { return fmt::format("exporting: {} of {} rows", exportedCount, totalCount); });
    };
    return collector::exportCorpus(collector::resolveDataDirectory(options.dataDirectory),
                                   options.outputDirectory, {options.includesFlagged, onRow});
  }();
  std::cerr << fmt::format(
      "{}: {} rows (train {}, dev {}, test {})\n"
      "sessions: {} exported, {} flagged or excluded and left out, {} withdrawn or expired\n",
      options.outputDirectory, summary.getTotalRowCount(), summary.rowCounts[0],
      summary.rowCounts[1], summary.rowCounts[2], summary.sessionCount, summary.omittedSessionCount,
      summary.erasedSessionCount);
  if (summary.trialSessionCount > 0) {
    std::cerr << fmt::format("sessions of the trial study left out: {}\n",
                             summary.trialSessionCount);
  }
  if (summary.hasCardConflict) {
    std::cerr << fmt::format(
        "anyswipe: {0}/README.md keeps your edits to lines that this export changes: compare it "
        "with {0}/README.generated.md before you publish\n",
        options.outputDirectory);
  }
  return kSuccess;
}

}  // namespace

void addCorpusExportSubcommand(CLI::App& parent) {
  CLI::App& command =
      *parent.add_subcommand("export", "Write the donations as a swipe.futo.org corpus");
  CorpusExportOptions& options = setHandler(command, exportCorpus);
  addDataDirectoryOption(command, options.dataDirectory);
  command.add_option("--out", options.outputDirectory, "Output directory")
      ->type_name("DIR")
      ->required();
  command.add_flag("--include-flagged", options.includesFlagged,
                   "Include sessions that are flagged as replayed or scripted");
}

}  // namespace anyswipe::cli
