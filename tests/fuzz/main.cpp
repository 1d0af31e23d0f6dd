// The libFuzzer entry point. ANYSWIPE_PARSER selects the parser to fuzz; see `./run fuzz`.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/parsers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace anyswipe::fuzz;
  static const Parser& parser = []() -> const Parser& {
    const char* name = std::getenv("ANYSWIPE_PARSER");
    const auto found = std::ranges::find(getParsers(), name == nullptr ? "" : name, &Parser::name);
    require(found != getParsers().end(),
            "ANYSWIPE_PARSER must name a subdirectory of tests/fuzz/inputs");
    return *found;
  }();
  tryParse(parser, {reinterpret_cast<const char*>(bytes), size});
  return 0;
}
