#include "tests/support/fixtures.h"

#include <fmt/format.h>

#include <cstdlib>

#include "core/layout/layout_json.h"
#include "native/files.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::test {

std::filesystem::path getSourceDirectory() { return ANYSWIPE_SOURCE_DIR; }

std::filesystem::path getTestDataDirectory() {
  const char* directory = std::getenv("ANYSWIPE_DATA");
  return directory == nullptr ? "" : directory;
}

Layout loadBuiltInLayout(std::string_view name) {
  return readLayoutJson(readFile(getSourceDirectory() / fmt::format("layouts/{}.json", name)),
                        nativeUnicode());
}

}  // namespace anyswipe::test
