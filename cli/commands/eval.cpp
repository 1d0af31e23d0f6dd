#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "cli/evaluation/evaluator.h"
#include "cli/evaluation/file_checks.h"
#include "cli/evaluation/page/page.h"
#include "cli/support/output.h"
#include "native/files.h"

namespace anyswipe::cli {
namespace {

int evaluateFiles(const EvalOptions& options) {
  checkFileOptions(options);
  Evaluator evaluator(options);
  RowErrorLog rowErrors;
  std::optional<PageData> pageData;
  if (!options.reportFile.empty()) pageData.emplace(options.listBaselines().size());
  const auto addToPage = [&](const ScoredRow& row) {
    if (pageData) pageData->addRow(row);
  };

  std::string output;
  for (const std::string& path : options.decoding.files) {
    Report report = evaluator.evaluateFile(RowsFile(path), rowErrors, addToPage);
    output += options.printsJson ? formatJson(report) : formatTable(report);
    if (pageData) pageData->addFile(std::move(report));
    // Only the end of the last file shows whether the predictions were aligned.
    if (options.predictionsFile.empty()) print(std::exchange(output, {}));
  }
  evaluator.checkPredictionsAreConsumed();
  print(output);
  if (pageData) writeFile(options.reportFile, renderPage(*pageData, options));
  return rowErrors.printSummary() ? kPartialSuccess : kSuccess;
}

std::string validateFileName(const std::string& name) {
  return name.empty() ? "the file name is empty" : "";
}

}  // namespace

void addEvalSubcommand(CLI::App& parent) {
  CLI::App& command = *parent.add_subcommand("eval", "Measure accuracy on labeled swipes");
  EvalOptions& options = setHandler(command, evaluateFiles);
  addDecodeOptions(command, options.decoding);
  command.add_flag("--add-targets", options.addsTargets,
                   "Add each file's missing target words to the lexicon, with frequency 20");
  const auto setMatchOptions = [&options](const std::vector<std::string>& kinds) {
    for (const std::string& kind : kinds) {
      (kind == "accents" ? options.matchOptions.ignoresAccents
                         : options.matchOptions.ignoresDoubleLetters) = true;
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--fold", setMatchOptions,
          "Comma-separated differences to ignore, in addition to case and apostrophes")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"accents", "doubles"}));
  command
      .add_option("--against", options.baselineModel,
                  "Also report the paired difference from this baseline")
      ->type_name("template|FILE");
  command
      .add_option("--predictions", options.predictionsFile,
                  "Also score another decoder's output, in the format of decode, paired by row")
      ->type_name("FILE")
      ->check(validateFileName);
  command
      .add_option("--by", options.groupField, "Also report a result for each value of this field")
      ->check(CLI::IsMember({"layout", "language", "session"}));
  command
      .add_option("--report", options.reportFile,
                  "Also write a self-contained page of charts and drawn misses")
      ->type_name("FILE.html")
      ->check(validateFileName);
  command.add_flag("--misses", options.listsMisses, "List the misses with their score parts");
  command.add_flag("--json", options.printsJson,
                   "Print one line of JSON per file instead of a table");
}

}  // namespace anyswipe::cli
