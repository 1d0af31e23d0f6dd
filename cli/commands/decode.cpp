#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "cli/decoding/file_decoder.h"
#include "cli/support/output.h"

namespace anyswipe::cli {
namespace {

std::string formatResultLine(const Row& row, const std::vector<Candidate>& candidates) {
  std::string words;
  std::string scores;
  for (const Candidate& candidate : candidates) {
    const std::string_view separator = words.empty() ? "" : ",";
    words += fmt::format("{}{}", separator, toJsonString(candidate.word));
    scores += fmt::format("{}{:.3f}", separator, candidate.parts.total());
  }
  const std::string error = row.error.empty() ? "" : R"(,"error":)" + toJsonString(row.error);
  return fmt::format("{{\"id\":{},\"words\":[{}],\"scores\":[{}]{}}}\n", row.id, words, scores,
                     error);
}

int decodeFiles(const DecodeOptions& options) {
  ResourceCache resourceCache(options);
  FileDecoder decoder(options);
  RowErrorLog rowErrors;

  for (const std::string& path : options.files) {
    const auto getResources = [&](const Row& row) { return resourceCache.getResources(row, path); };
    const auto printResult = [&](const DecodedRow& result) {
      print(formatResultLine(result.row, result.words.front().candidates));
      if (!result.row.error.empty()) rowErrors.add(path, result.line, result.row.error);
    };
    // A progress line would be redundant among results that are printed to a terminal.
    decoder.decodeFile(RowsFile(path), getResources, printResult, isatty(STDOUT_FILENO) == 0);
  }
  return rowErrors.printSummary() ? kPartialSuccess : kSuccess;
}

}  // namespace

void addDecodeSubcommand(CLI::App& parent) {
  CLI::App& command =
      *parent.add_subcommand("decode", "Print the most probable words for each swipe");
  addDecodeOptions(command, setHandler(command, decodeFiles));
}

}  // namespace anyswipe::cli
