// Embind bindings that both the decoder module and the tools module contain.
#include <emscripten/bind.h>

#include <memory>
#include <string>

#include "core/decoder/model/model.h"
#include "core/layout/layout_json.h"
#include "core/layout/missing_letters.h"
#include "core/lexicon/lexicon_file.h"
#include "wasm/bindings/shared/js_unicode.h"
#include "wasm/bindings/shared/marshalling.h"

namespace anyswipe {
namespace {

using emscripten::val;

void bindLayout() {
  emscripten::class_<Layout>("Layout")
      .smart_ptr<std::shared_ptr<Layout>>("LayoutHandle")
      .function("json", &writeLayoutJson)
      .function("pitch", &Layout::pitch)
      .function("defaultAspect", &Layout::getAspectRatio);
  emscripten::value_object<Vec2>("Vec2").field("x", &Vec2::x).field("y", &Vec2::y);
  emscripten::function(
      "readLayout", +[](const std::string& text) {
        return catchAsJsError(
            [&] { return std::make_shared<Layout>(readLayoutJson(text, getJsUnicode())); });
      });
}

void bindLexicon() {
  emscripten::class_<Lexicon>("Lexicon")
      .smart_ptr<std::shared_ptr<Lexicon>>("LexiconHandle")
      .function(
          "summary", +[](const Lexicon& lexicon) { return lexicon.metadata().summary; })
      .function("warning", +[](const Lexicon& lexicon) { return lexicon.metadata().warning; });
  emscripten::function(
      "readLexicon", +[](const std::string& bytes) {
        return catchAsJsError(
            [&] { return std::make_shared<Lexicon>(readLexicon(bytes, getJsUnicode())); });
      });
  emscripten::function(
      "missingLetters", +[](const Layout& layout, const Lexicon& lexicon) {
        return findMissingLetters(layout, lexicon, getJsUnicode());
      });
}

void bindModel() {
  emscripten::class_<Model>("Model")
      .smart_ptr<std::shared_ptr<Model>>("ModelHandle")
      .function("goldenCount", &Model::goldenCount)
      .function(
          "getGoldenInput",
          +[](const Model& model, std::size_t index) {
            return catchAsJsError([&] { return toJsFeatures(model.getGoldenInput(index)); });
          })
      .function(
          "checkGolden", +[](const Model& model, std::size_t index, const val& output) {
            return catchAsJsError([&] { return model.checkGolden(index, toFloatVector(output)); });
          });
  emscripten::function(
      "readModel", +[](const std::string& bytes) {
        return catchAsJsError([&] { return std::make_shared<Model>(bytes, getJsUnicode()); });
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(shared) {
  bindLayout();
  bindLexicon();
  bindModel();
}

}  // namespace anyswipe
