#include "cli/commands/subcommands.h"
#include "cli/support/output.h"
#include "cli/support/user_files.h"
#include "core/layout_tools/formats/export.h"
#include "native/assets.h"
#include "native/loading.h"
#include "native/markup.h"

namespace anyswipe::cli {
namespace {

struct LayoutConvertOptions {
  std::string file;
  std::string inputFormat;
  std::string outputFormat = "json";
  std::string language;
};

int convertLayout(const LayoutConvertOptions& options) {
  const ImportedLayout imported =
      importLayoutFile(options.file == "-" ? "-" : resolveAssetName(kLayouts, options.file),
                       {.format = options.inputFormat, .language = options.language});
  const ExportedLayout exported =
      exportLayout(imported.layout, options.outputFormat, getNativeFormatServices());
  print(exported.text);
  printNotes(imported.notes);
  printNotes(exported.notes);
  return kSuccess;
}

}  // namespace

void addLayoutConvertSubcommand(CLI::App& parent) {
  CLI::App& command = *parent.add_subcommand("convert", "Print a layout in another format");
  LayoutConvertOptions& options = setHandler(command, convertLayout);
  command
      .add_option("FILE", options.file, "A file in any format, a built-in layout, or - for stdin")
      ->required();
  command.add_option("--to", options.outputFormat, "json, futo, heliboard or svg. Default: json")
      ->type_name("FORMAT");
  command
      .add_option("--from", options.inputFormat,
                  "Default: detected from the content. Use \"rows\" for lines of letters")
      ->type_name("FORMAT");
  command.add_option("--language", options.language, "Selects the language-dependent letters")
      ->type_name("CODE");
}

}  // namespace anyswipe::cli
