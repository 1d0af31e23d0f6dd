// Embind bindings for the decoder.
#include <emscripten/bind.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/decoder/decoder.h"
#include "core/decoder/model/model.h"
#include "core/layout/missing_letters.h"
#include "core/lexicon/context/context_model.h"
#include "core/lexicon/lexicon.h"
#include "core/text/letters.h"
#include "core/text/tap_composition.h"
#include "wasm/bindings/shared/js_unicode.h"
#include "wasm/bindings/shared/marshalling.h"

namespace anyswipe {
namespace {

using emscripten::typed_memory_view;
using emscripten::val;

/// Packs all candidates into one string and one array, to minimize calls into JavaScript.
val packCandidates(std::span<const Candidate> candidates) {
  std::string words;
  std::vector<float> numbers;
  for (const auto& [word, parts] : candidates) {
    words.append(word).push_back('\n');
    numbers.insert(numbers.end(), {parts.total(), parts.network, parts.geometry, parts.length,
                                   parts.frequency, parts.context, parts.personal});
  }
  val packed = val::object();
  packed.set("words", words);
  packed.set("numbers", val(typed_memory_view(numbers.size(), numbers.data())).call<val>("slice"));
  return packed;
}

/// The inverse of packCandidates.
std::vector<Candidate> unpackCandidates(const val& packed) {
  constexpr std::size_t kNumberCount = 7;
  const auto words = packed["words"].as<std::string>();
  const std::vector<float> numbers = toFloatVector(packed["numbers"]);
  std::vector<Candidate> candidates(numbers.size() / kNumberCount);
  std::size_t start = 0;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const std::size_t end = words.find('\n', start);
    const auto parts = std::span(numbers).subspan((i * kNumberCount) + 1);  // after the total
    candidates[i].word = words.substr(start, end - start);
    candidates[i].parts = {.network = parts[0],
                           .geometry = parts[1],
                           .length = parts[2],
                           .frequency = parts[3],
                           .context = parts[4],
                           .personal = parts[5]};
    start = end + 1;
  }
  return candidates;
}

val packRevision(const std::optional<Revision>& revision) {
  if (!revision) return val::null();
  val packed = val::object();
  packed.set("previous", packCandidates(revision->previous));
  packed.set("next", packCandidates(revision->next));
  return packed;
}

/// `lexicons` and `contexts` are arrays of handles, indexed by language.
void setLanguages(Decoder& decoder, const val& lexicons, const val& contexts) {
  std::vector<std::shared_ptr<const Lexicon>> pointers(lexicons["length"].as<std::size_t>());
  const std::size_t languageCount = pointers.size();
  for (std::size_t i = 0; i < languageCount; ++i)
    pointers[i] = lexicons[i].as<std::shared_ptr<Lexicon>>();
  decoder.setLexicons(std::move(pointers));
  for (std::size_t i = 0; i < languageCount; ++i)
    decoder.setContextModel(contexts[i].as<std::shared_ptr<ContextModel>>(), i);
}

struct JsQuery {
  std::string context;
  bool useContext = true;
  std::size_t count = 0;
  bool swearing = true;

  [[nodiscard]] Query toQuery() const {
    return {
        .context = context, .useContext = useContext, .count = count, .allowSwearing = swearing};
  }
};

val packSuggestions(const Suggestions& suggestions) {
  val packed = packCandidates(suggestions.candidates);
  packed.set("isWord", suggestions.isWord);
  packed.set("correction", suggestions.correction);
  return packed;
}

val toJsArray(std::span<const LearntWord> words) {
  val list = val::array();
  for (const auto& [word, count] : words) {
    val entry = val::object();
    entry.set("word", word);
    entry.set("count", count);
    list.call<void>("push", entry);
  }
  return list;
}

void bindLanguage() {
  emscripten::function(
      "listAccents", +[](const Lexicon& lexicon) {
        val accents = val::object();
        for (const auto& [base, letters] : findAccentVariants(lexicon, getJsUnicode()))
          accents.set(base, letters);
        return accents;
      });
  emscripten::function(
      "hasContextModel", +[](const Lexicon& lexicon) { return lexicon.contextModel() != nullptr; });
  emscripten::function(
      "composeLetter", +[](const std::string& textBefore, std::uint32_t codePoint) {
        const TextEdit edit = composeTappedLetter(toCodePoints(textBefore), codePoint);
        val result = val::object();
        result.set("deletedCount", edit.deletedCount);
        result.set("insertedText", toUtf8(edit.inserted));
        return result;
      });
  emscripten::class_<ContextModel>("ContextModel")
      .smart_ptr<std::shared_ptr<ContextModel>>("ContextModelHandle");
  emscripten::function(
      "readContextModel", +[](const std::string& bytes) {
        return catchAsJsError([&] { return std::make_shared<ContextModel>(bytes); });
      });
}

void bindDecoder() {
  emscripten::value_object<JsQuery>("Query")
      .field("context", &JsQuery::context)
      .field("useContext", &JsQuery::useContext)
      .field("count", &JsQuery::count)
      .field("swearing", &JsQuery::swearing);

  emscripten::function(
      "makeDecoder", +[](const Layout& layout, const std::shared_ptr<Lexicon>& lexicon) {
        return catchAsJsError(
            [&] { return std::make_shared<Decoder>(layout, lexicon, getJsUnicode()); });
      });
  emscripten::class_<Decoder>("Decoder")
      .smart_ptr<std::shared_ptr<Decoder>>("DecoderHandle")
      .function(
          "setLayout",
          +[](Decoder& decoder, const Layout& layout) {
            return catchAsJsError([&] { decoder.setLayout(layout); });
          })
      .function(
          "setLanguages",
          +[](Decoder& decoder, const val& lexicons, const val& contexts) {
            return catchAsJsError([&] { setLanguages(decoder, lexicons, contexts); });
          })
      .function(
          "setContextModel",
          +[](Decoder& decoder, const std::shared_ptr<ContextModel>& context, std::size_t index) {
            return catchAsJsError([&] { decoder.setContextModel(context, index); });
          })
      .function(
          "setExtraWords",
          +[](Decoder& decoder, const val& words) {
            return catchAsJsError(
                [&] { decoder.setExtraWords(emscripten::vecFromJSArray<std::string>(words)); });
          })
      .function(
          "setModel",
          +[](Decoder& decoder, const std::shared_ptr<Model>& model) {
            return catchAsJsError([&] { decoder.setModel(model); });
          })
      .function(
          "prepare",
          +[](Decoder& decoder, const val& points) {
            return catchAsJsError(
                [&] { return toJsFeatures(decoder.prepare(unpackPoints(points))); });
          })
      .function(
          "finish",
          +[](Decoder& decoder, const val& output, const JsQuery& query) {
            return catchAsJsError([&] {
              return packCandidates(decoder.finish(toFloatVector(output), query.toQuery()));
            });
          })
      .function(
          "matchTemplates",
          +[](Decoder& decoder, const val& points, const JsQuery& query) {
            return catchAsJsError([&] {
              return packCandidates(decoder.matchTemplates(unpackPoints(points), query.toQuery()));
            });
          })
      .function(
          "predict",
          +[](Decoder& decoder, const JsQuery& query) {
            return catchAsJsError([&] { return packCandidates(decoder.predict(query.toQuery())); });
          })
      .function(
          "revise",
          +[](Decoder& decoder, const val& previous, const val& next, const JsQuery& query) {
            return catchAsJsError([&] {
              return packRevision(decoder.revise(unpackCandidates(previous), unpackCandidates(next),
                                                 query.toQuery()));
            });
          })
      .function(
          "learn",
          +[](Decoder& decoder, const std::string& word, const std::string& context,
              const val& points) {
            return catchAsJsError([&] { decoder.learn(word, context, unpackPoints(points)); });
          })
      .function(
          "suggest",
          +[](Decoder& decoder, const std::string& typed, const val& taps, const JsQuery& query) {
            return catchAsJsError([&] {
              return packSuggestions(decoder.suggest(typed, unpackPoints(taps), query.toQuery()));
            });
          })
      .function(
          "learntWords", +[](const Decoder& decoder) { return toJsArray(decoder.learntWords()); })
      .function(
          "forget",
          +[](Decoder& decoder, const std::string& word) {
            return catchAsJsError([&] { decoder.forget(word); });
          })
      .function("saveProfile", &Decoder::saveProfile)
      .function(
          "loadProfile",
          +[](Decoder& decoder, const std::string& json) {
            return catchAsJsError([&] { decoder.loadProfile(json); });
          })
      .function("clearProfile", &Decoder::clearProfile);
}

}  // namespace

EMSCRIPTEN_BINDINGS(decoder) {
  bindLanguage();
  bindDecoder();
}

}  // namespace anyswipe
