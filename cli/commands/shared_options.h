// Options that several subcommands accept.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "cli/decoding/decode_options.h"

namespace anyswipe::cli {

void addRowFilesOption(CLI::App& command, std::vector<std::string>& files);
/// Includes the row files.
void addDecodeOptions(CLI::App& command, DecodeOptions& options);
void addLayoutLexiconOption(CLI::App& command, std::string& lexicon);
void addDataDirectoryOption(CLI::App& command, std::string& directory);
void addStudyFileOption(CLI::App& command, std::string& file);

}  // namespace anyswipe::cli
