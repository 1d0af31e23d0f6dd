#include "cli/commands/shared_options.h"

namespace anyswipe::cli {

void addRowFilesOption(CLI::App& command, std::vector<std::string>& files) {
  command.add_option("FILE", files, "swipe.futo.org rows: .jsonl, .jsonl.gz, or - for stdin")
      ->required();
}

void addDecodeOptions(CLI::App& command, DecodeOptions& options) {
  command.add_option("--layout", options.layout, "Default: the row's layout, otherwise qwerty")
      ->type_name("NAME|FILE");
  command
      .add_option("--lexicon", options.lexicons,
                  "Repeat it to add a second language or a file of extra words. Default: the row's "
                  "language, otherwise en")
      ->allow_extra_args(false)
      ->type_name("LANGUAGE|FILE");
  command.add_option("--model", options.model, "Default: the built-in anyswipe.onnx")
      ->type_name("FILE");
  command.add_option("--engine", options.engine, "Default: neural")
      ->check(CLI::IsMember({std::string(kNeuralEngine), std::string(kTemplateEngine)}));
  command.add_flag("--context", options.usesContext,
                   "Use the words of \"sentence\" before \"word_idx\" as context");
  command.add_flag(
      "--revise", options.revises,
      "Use the earlier output as context, and let each swipe revise the word before it");
  command.add_option("--top", options.candidateCount, "Candidates per swipe. Default: 10")
      ->check(CLI::Range(1, 1000));
  addRowFilesOption(command, options.files);
}

void addLayoutLexiconOption(CLI::App& command, std::string& lexicon) {
  command
      .add_option("--lexicon,--language", lexicon, "Default: the layout's language, otherwise en")
      ->type_name("LANGUAGE|FILE");
}

void addDataDirectoryOption(CLI::App& command, std::string& directory) {
  command.add_option("--data", directory, "Data directory. Default: ~/.local/share/anyswipe")
      ->type_name("DIR");
}

void addStudyFileOption(CLI::App& command, std::string& file) {
  command.add_option("--study", file, "Study file. Default: the built-in trial study")
      ->type_name("FILE");
}

}  // namespace anyswipe::cli
