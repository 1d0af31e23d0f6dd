#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>

#include "cli/commands/subcommands.h"
#include "cli/support/exit_status.h"

namespace anyswipe::cli {
namespace {

CLI::App& addSubcommandGroup(CLI::App& app, const char* name, const char* description) {
  return *app.add_subcommand(name, description)->require_subcommand(1);
}

int runCommandLine(int argc, char** argv) {
  CLI::App app("Swipe typing on any keyboard layout.", "anyswipe");
  app.set_version_flag("--version", "anyswipe " ANYSWIPE_VERSION);
  app.require_subcommand(1);

  addDecodeSubcommand(app);
  addEvalSubcommand(app);

  CLI::App& layout = addSubcommandGroup(app, "layout", "Convert, score and optimize layouts");
  addLayoutConvertSubcommand(layout);
  addLayoutScoreSubcommand(layout);
  addLayoutOptimizeSubcommand(layout);

  CLI::App& corpus = addSubcommandGroup(
      app, "corpus", "Validate, export and import swipes, and report on studies");
  addCorpusCheckSubcommand(corpus);
  addCorpusExportSubcommand(corpus);
  addCorpusImportSubcommand(corpus);
  addCorpusResultsSubcommand(corpus);
  addCorpusStudySubcommand(corpus);

  CLI::App& lexicon = addSubcommandGroup(app, "lexicon", "Build and inspect lexicons");
  addLexiconBuildSubcommand(lexicon);
  addLexiconLettersSubcommand(lexicon);
  addServeSubcommand(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::RuntimeError& error) {
    return error.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kFailure;
  }
  return kSuccess;
}

}  // namespace
}  // namespace anyswipe::cli

int main(int argc, char** argv) {
  try {
    return anyswipe::cli::runCommandLine(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "anyswipe: " << error.what() << '\n';
    return anyswipe::cli::kFailure;
  }
}
