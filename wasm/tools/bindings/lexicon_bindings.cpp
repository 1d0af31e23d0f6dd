// Embind bindings for users' own lexicons: building, describing and listing them.
#include <emscripten/bind.h>

#include "core/base/json.h"
#include "core/corpus/prompts/prompt_set.h"
#include "core/layout/unswipeable_words.h"
#include "core/lexicon/context/builder/text_lexicon.h"
#include "core/lexicon/lexicon_file.h"
#include "core/lexicon/word_lists/line_shapes.h"
#include "wasm/bindings/shared/js_unicode.h"
#include "wasm/bindings/shared/marshalling.h"

namespace anyswipe {
namespace {

using emscripten::val;

std::string getTextKindName(const std::string& bytes) {
  const TextKind kind = classifyText(bytes, getJsUnicode());
  if (kind == TextKind::kAmbiguous) return "ambiguous";
  return kind == TextKind::kRunningText ? "text" : "list";
}

val buildLexiconFile(const std::string& text, const std::string& language, const val& onProgress) {
  const std::string bytes = writeLexicon(buildLexiconFromText(
      text, getJsUnicode(), language, [&](float fraction) { onProgress(fraction); }));
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes.size(), data));
}

std::string describeLexiconAsJson(const Lexicon& lexicon) {
  const LexiconMetadata& metadata = lexicon.metadata();
  return Json{{"language", metadata.language},
              {"word_count", lexicon.size()},
              {"summary", metadata.summary},
              {"warning", metadata.warning}}
      .dump();
}

std::string listWordsAsJson(const Lexicon& lexicon) {
  Json words = Json::array();
  for (WordId word = 0; word < lexicon.size(); ++word) {
    if (lexicon.profanity(word) == ProfanityLevel::kNone) words.push_back(lexicon.spelling(word));
  }
  return words.dump();
}

std::string findUnswipeableWordsAsJson(const Layout& layout, const Lexicon& lexicon) {
  const UnswipeableWords words = findUnswipeableWords(lexicon, layout);
  Json examples = Json::array();
  for (const auto& [word, missingLetters] : words.examples) {
    examples.push_back({{"word", word}, {"missing_letters", missingLetters}});
  }
  return Json{{"count", words.count}, {"word_count", lexicon.size()}, {"examples", examples}}
      .dump();
}

std::string makePromptSetText(const Lexicon& lexicon) {
  PromptSet set = makeWordPromptSet(lexicon, PromptFilter(&lexicon, "", getJsUnicode()));
  std::erase_if(set.items,
                [](const std::string& item) { return !isPlainWord(item, getJsUnicode()); });
  return writePromptSet(set);
}

}  // namespace

EMSCRIPTEN_BINDINGS(lexicon) {
  emscripten::function(
      "classifyText", +[](const std::string& bytes) {
        return catchAsJsError([&] { return getTextKindName(bytes); });
      });
  emscripten::function(
      "buildLexicon",
      +[](const std::string& text, const std::string& language, const val& onProgress) {
        return catchAsJsError([&] { return buildLexiconFile(text, language, onProgress); });
      });
  emscripten::function(
      "describeLexicon", +[](const Lexicon& lexicon) {
        return catchAsJsError([&] { return describeLexiconAsJson(lexicon); });
      });
  emscripten::function(
      "listWords", +[](const Lexicon& lexicon) {
        return catchAsJsError([&] { return listWordsAsJson(lexicon); });
      });
  emscripten::function(
      "findUnswipeableWords", +[](const Layout& layout, const Lexicon& lexicon) {
        return catchAsJsError([&] { return findUnswipeableWordsAsJson(layout, lexicon); });
      });
  emscripten::function(
      "makePromptSet", +[](const Lexicon& lexicon) {
        return catchAsJsError([&] { return makePromptSetText(lexicon); });
      });
}

}  // namespace anyswipe
