// Embind bindings that import and export layout files in other formats.
#include <emscripten/bind.h>

#include <memory>

#include "core/layout_tools/formats/export.h"
#include "wasm/bindings/shared/js_unicode.h"
#include "wasm/bindings/shared/marshalling.h"
#include "wasm/tools/bindings/js_markup.h"

namespace anyswipe {
namespace {

using emscripten::val;

val createResultWithNotes(const std::vector<std::string>& notes) {
  val result = val::object();
  result.set("notes", val::array(notes));
  return result;
}

val importLayoutText(const std::string& text, const std::string& format,
                     const std::string& language, const val& parsers) {
  return catchAsJsError([&] {
    ImportedLayout imported = importLayout(text, {getJsUnicode(), JsMarkup(parsers)},
                                           {.format = format, .language = language});
    val result = createResultWithNotes(imported.notes);
    result.set("format", imported.format);
    result.set("layout", std::make_shared<Layout>(std::move(imported.layout)));
    return result;
  });
}

val exportLayoutText(const Layout& layout, const std::string& format, const val& parsers) {
  return catchAsJsError([&] {
    const ExportedLayout exported =
        exportLayout(layout, format, {getJsUnicode(), JsMarkup(parsers)});
    val result = createResultWithNotes(exported.notes);
    result.set("text", exported.text);
    result.set("extension", exported.extension);
    return result;
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(formats) {
  emscripten::function("importLayout", &importLayoutText);
  emscripten::function("exportLayout", &exportLayoutText);
}

}  // namespace anyswipe
