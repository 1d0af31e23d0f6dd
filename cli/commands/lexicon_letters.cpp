#include "cli/commands/subcommands.h"
#include "cli/support/output.h"
#include "cli/support/user_files.h"
#include "core/base/json.h"
#include "core/layout/missing_letters.h"
#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

struct LexiconLettersOptions {
  std::vector<std::string> lexicons;
};

int printRequiredLetters(const LexiconLettersOptions& options) {
  for (const std::string& name : options.lexicons) {
    const auto lexicon = loadUserLexicon(resolveAssetName(kLexicons, name));
    std::vector<std::string> groups;
    for (const std::u32string& group : listRequiredLetters(*lexicon, nativeUnicode()))
      groups.push_back(toUtf8(group));
    const Json line{{"version", 1}, {"lexicon", name}, {"letters", groups}};
    print(line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
  }
  return kSuccess;
}

}  // namespace

void addLexiconLettersSubcommand(CLI::App& parent) {
  CLI::App& command =
      *parent.add_subcommand("letters", "List the letters that a layout needs for a lexicon");
  LexiconLettersOptions& options = setHandler(command, printRequiredLetters);
  command.add_option("LEXICON", options.lexicons, "Built-in languages, or files in any format")
      ->required();
}

}  // namespace anyswipe::cli
