#include "native/files.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/fixtures.h"

namespace anyswipe::fuzz {
namespace {

std::filesystem::directory_iterator listInputs(const Parser& parser) {
  return std::filesystem::directory_iterator(test::getSourceDirectory() / "tests/fuzz/inputs" /
                                             parser.name);
}

/// If the seeds were rejected, the fuzzer would not get past the parser's first checks.
TEST(FuzzInputs, FileNamePrefixPredictsAcceptance) {
  for (const Parser& parser : getParsers()) {
    int validCount = 0;
    for (const auto& file : listInputs(parser)) {
      SCOPED_TRACE(file.path());
      const bool isValid = !file.path().filename().string().starts_with("rejected-");
      EXPECT_EQ(tryParse(parser, readFile(file)), isValid);
      validCount += isValid ? 1 : 0;
    }
    EXPECT_GT(validCount, 0) << parser.name;
  }
}

}  // namespace
}  // namespace anyswipe::fuzz
