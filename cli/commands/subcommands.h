// Each subcommand has a file in this directory, with its options and its implementation.
#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/support/exit_status.h"

namespace anyswipe::cli {

void addDecodeSubcommand(CLI::App& parent);
void addEvalSubcommand(CLI::App& parent);
void addLayoutConvertSubcommand(CLI::App& parent);
void addLayoutScoreSubcommand(CLI::App& parent);
void addLayoutOptimizeSubcommand(CLI::App& parent);
void addCorpusCheckSubcommand(CLI::App& parent);
void addCorpusExportSubcommand(CLI::App& parent);
void addCorpusImportSubcommand(CLI::App& parent);
void addCorpusResultsSubcommand(CLI::App& parent);
void addCorpusStudySubcommand(CLI::App& parent);
void addLexiconBuildSubcommand(CLI::App& parent);
void addLexiconLettersSubcommand(CLI::App& parent);
void addServeSubcommand(CLI::App& parent);

/// Makes `command` call `handler` after parsing, and returns the options object that it will pass,
/// which `command` owns. `handler` returns the exit status, or throws an Error if it cannot
/// continue. A status other than kSuccess reaches main() as a CLI::RuntimeError.
template <typename Options>
Options& setHandler(CLI::App& command, int (*handler)(const Options&)) {
  const auto options = std::make_shared<Options>();
  command.callback([options, handler] {
    if (const int status = handler(*options); status != kSuccess) throw CLI::RuntimeError(status);
  });
  return *options;
}

}  // namespace anyswipe::cli
