#include "core/decoder/model/model.h"

#include "native/encoder.h"
#include "native/files.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using test::throwsError;

std::string readModelBytes(const std::string& name = "anyswipe") {
  return readFile(test::getSourceDirectory() / "models" / (name + ".onnx"));
}

/// Returns a function that loads the model with `original` replaced by `replacement`. The two must
/// have equal length, so that the protobuf length prefixes stay valid.
auto makePatchedModelLoader(std::string_view original, std::string_view replacement) {
  std::string bytes = readModelBytes();
  bytes.replace(bytes.rfind(original), original.size(), replacement);
  return [bytes] { Model(bytes, nativeUnicode()); };
}

TEST(Model, BundledModelsReproduceGoldenOutputs) {
  for (const char* name : {"anyswipe", "paper"}) {
    const Encoder encoder(readModelBytes(name));
    const Model& model = *encoder.model();
    ASSERT_GT(model.goldenCount(), 0);
    for (std::size_t i = 0; i < model.goldenCount(); ++i) {
      EXPECT_LT(model.checkGolden(i, encoder.run(model.getGoldenInput(i))), 1e-3) << name;
    }
  }
}

TEST(Model, PaperModelUsesPaperSettings) {
  const Model model(readModelBytes("paper"), nativeUnicode());
  EXPECT_EQ(model.settings().head, Head::kCosine);
  EXPECT_EQ(model.settings().search.rules, SearchRules::kPaper);
  EXPECT_EQ(model.settings().search.beamWidth, 100);
  EXPECT_FALSE(model.settings().ranker.has_value());
}

TEST(Model, RejectsTruncatedFile) {
  const std::string bytes = readModelBytes();
  for (std::size_t length = 0; length < bytes.size(); length += 1 + length / 7) {
    EXPECT_THROW(Model(bytes.substr(0, length), nativeUnicode()), Error) << length;
  }
  EXPECT_THROW(Model(bytes.substr(0, bytes.size() - 1), nativeUnicode()), Error);
}

TEST(Model, CorruptWeightsFailGoldenCheck) {
  std::string bytes = readModelBytes();
  std::fill_n(bytes.begin() + 100'000, 2000, '\x3c');
  EXPECT_THAT([&] { Encoder{bytes}; }, throwsError("golden swipe"));
}

TEST(Model, ErrorNamesInvalidSetting) {
  EXPECT_THAT(makePatchedModelLoader(R"("version":2,"search")", R"("version":3,"search")"),
              throwsError("version 3"));
  EXPECT_THAT(makePatchedModelLoader(R"("relative")", R"("absolute")"), throwsError("\"head\""));
  EXPECT_THAT(makePatchedModelLoader(R"("beam")", R"("bean")"), throwsError("beam"));
}

}  // namespace
}  // namespace anyswipe
