#include <fmt/format.h>

#include <iostream>

#include "cli/commands/subcommands.h"
#include "cli/support/output.h"
#include "cli/support/user_files.h"
#include "core/base/error.h"
#include "core/lexicon/context/builder/text_lexicon.h"
#include "core/lexicon/lexicon_file.h"
#include "native/files.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

struct LexiconBuildOptions {
  std::string file;
  std::string textFile;
  std::string outputFile;
};

std::shared_ptr<const Lexicon> buildLexiconFromTextFile(const std::string& path) {
  InputFile input(path);
  const std::string text = input.readAll(kMaxRunningTextBytes);
  std::shared_ptr<const Lexicon> lexicon;
  try {
    StatusLine statusLine;
    lexicon = std::make_shared<Lexicon>(
        buildLexiconFromText(text, nativeUnicode(), {}, [&](float fraction) {
          statusLine.show([&] { return fmt::format("{}: {:.0f}%", input.name(), 100 * fraction); });
        }));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", input.name(), error.what()));
  }
  std::cerr << fmt::format("anyswipe: {}: {}\n", input.name(), lexicon->metadata().summary);
  return lexicon;
}

int buildLexicon(const LexiconBuildOptions& options) {
  const bool isText = !options.textFile.empty();
  if (!isText && options.file.empty()) throw CLI::RequiredError("FILE or --text FILE");
  if (std::error_code ignoredError; std::filesystem::equivalent(
          isText ? options.textFile : options.file, options.outputFile, ignoredError)) {
    throw Error(fmt::format("--out {} would overwrite the input {}", options.outputFile,
                            isText ? "text" : "word list"));
  }
  const std::shared_ptr<const Lexicon> lexicon =
      isText ? buildLexiconFromTextFile(options.textFile) : loadUserLexicon(options.file);
  const std::string bytes = writeLexicon(*lexicon);
  writeFile(options.outputFile, bytes);
  std::cerr << fmt::format("{}: {} words, {} bytes\n", options.outputFile, lexicon->size(),
                           bytes.size());
  return lexicon->metadata().warning.empty() ? kSuccess : kPartialSuccess;
}

}  // namespace

void addLexiconBuildSubcommand(CLI::App& parent) {
  CLI::App& command =
      *parent.add_subcommand("build", "Build a binary lexicon from a word list or running text");
  LexiconBuildOptions& options = setHandler(command, buildLexicon);
  CLI::Option* file = command.add_option("FILE", options.file,
                                         "An AOSP .combined file, or words with optional counts");
  command
      .add_option("--text", options.textFile, "Running text, to learn words and their context from")
      ->type_name("FILE")
      ->excludes(file);
  command.add_option("--out", options.outputFile, "Output file")->type_name("FILE")->required();
}

}  // namespace anyswipe::cli
