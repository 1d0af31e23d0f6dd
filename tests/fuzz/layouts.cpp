#include <array>

#include "core/base/error.h"
#include "core/layout/layout_json.h"
#include "core/layout_tools/formats/export.h"
#include "core/text/letters.h"
#include "native/markup.h"
#include "tests/fuzz/fixtures.h"
#include "tests/fuzz/parsers.h"

namespace anyswipe::fuzz {

void fuzzLayout(std::string_view format, std::string_view input) {
  const Layout layout =
      importLayout(input, getNativeFormatServices(), {.format = format, .language = "nb"}).layout;

  // Each input exercises at most one operation, so that most of the time is spent in the parser.
  constexpr std::array kExportFormats{"futo", "heliboard", "svg"};
  const std::size_t operationIndex = input.size() % 16;
  if (operationIndex < kExportFormats.size()) {
    try {
      exportLayout(layout, kExportFormats[operationIndex], getNativeFormatServices());
    } catch (const Error& error) {
      require(isUtf8(error.what()), "an error message must be valid UTF-8");
    }
  } else if (operationIndex == kExportFormats.size()) {
    Decoder(layout, getSmallLexicon(), nativeUnicode()).matchTemplates(kSwipe);
  } else if (operationIndex == kExportFormats.size() + 1) {
    const std::string saved = writeLayoutJson(layout);
    requireRoundTrip(
        [&] { return writeLayoutJson(readLayoutJson(saved, nativeUnicode())) == saved; });
  }
}

}  // namespace anyswipe::fuzz
