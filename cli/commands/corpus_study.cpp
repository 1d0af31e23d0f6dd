#include <fmt/format.h>

#include <iostream>

#include "cli/commands/serve_options.h"
#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "cli/support/output.h"
#include "collector/study/study.h"
#include "core/base/error.h"
#include "native/files.h"

namespace anyswipe::cli {

int writeStudy(const CorpusStudyOptions& options) {
  const collector::Study study(options.studyFile);
  for (const std::string& warning : study.warnings()) std::cerr << "anyswipe: " << warning << '\n';
  const std::optional<collector::StudyDesign>& design = study.settings().design;
  if (const std::size_t orderCount = design ? design->listOrders().size() : 1; orderCount > 1) {
    std::cerr << fmt::format(
        "anyswipe: a static host cannot balance the {0} orders: give participants the links "
        "donate/?order=1 to donate/?order={0} in turn, or each gets a random order\n",
        orderCount);
  }

  const std::filesystem::path directory = options.outputDirectory;
  std::error_code error;
  std::filesystem::create_directories(directory / "documents", error);
  if (error)
    throw Error(fmt::format("cannot write to {}: {}", directory.string(), error.message()));

  // Documents of earlier versions are retained for pages that are still open. study.json is written
  // last, so that it never references a missing document.
  for (const auto& [version, text] : study.documents()) {
    writeFile(directory / "documents" / (version + ".json"), text);
  }
  writeFile(directory / "study.json", study.formatStudyJson(false, false) + '\n');
  print(fmt::format("Wrote study.json and {} documents to {}\n", study.documents().size(),
                    directory.string()));
  return kSuccess;
}

void addCorpusStudySubcommand(CLI::App& parent) {
  CLI::App& command = *parent.add_subcommand("study", "Write a study's files for a static host");
  CorpusStudyOptions& options = setHandler(command, writeStudy);
  addStudyFileOption(command, options.studyFile);
  command.add_option("--out", options.outputDirectory, "The site's donate/ directory")
      ->type_name("DIR")
      ->required();
}

}  // namespace anyswipe::cli
