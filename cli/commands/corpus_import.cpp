#include <fmt/format.h>

#include <iostream>

#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "collector/store/saved_file.h"
#include "collector/study/layout_names.h"
#include "native/files.h"

namespace anyswipe::cli {
namespace {

struct CorpusImportOptions {
  std::string dataDirectory;
  std::vector<std::string> files;
};

constexpr std::size_t kMaxPrintedErrorCount = 10;

/// Returns whether every swipe of the file is now in `store`.
bool importFile(collector::Store& store, const std::string& path) {
  std::string messagePrefix;
  try {
    InputFile file(path);
    const std::string text = file.readAll(collector::kMaxSavedFileBytes);
    // InputFile's errors already contain the file name, but the following ones do not.
    messagePrefix = file.name() + ": ";
    const collector::ImportResult result = collector::importSavedFile(store, text);
    for (std::size_t i = 0; i < std::min(result.errorMessages.size(), kMaxPrintedErrorCount); ++i) {
      std::cerr << "anyswipe: " << messagePrefix << result.errorMessages[i] << '\n';
    }
    std::cerr << fmt::format("{}{} added, {} already stored, {} rejected\n", messagePrefix,
                             result.addedCount, result.duplicateCount, result.rejectedCount);
    return result.errorMessages.empty();
  } catch (const Error& error) {
    std::cerr << "anyswipe: " << messagePrefix << error.what() << '\n';
    return false;
  }
}

int importCorpus(const CorpusImportOptions& options) {
  collector::Store store(collector::resolveDataDirectory(options.dataDirectory));
  collector::nameBuiltInLayouts(store);
  int status = kSuccess;
  for (const std::string& path : options.files) {
    if (!importFile(store, path)) status = kPartialSuccess;
  }
  return status;
}

}  // namespace

void addCorpusImportSubcommand(CLI::App& parent) {
  CLI::App& command = *parent.add_subcommand("import", "Import donations that were saved as files");
  CorpusImportOptions& options = setHandler(command, importCorpus);
  addDataDirectoryOption(command, options.dataDirectory);
  command.add_option("FILE", options.files, "Files saved by the donation page")->required();
}

}  // namespace anyswipe::cli
