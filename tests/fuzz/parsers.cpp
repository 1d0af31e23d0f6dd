#include "tests/fuzz/parsers.h"

#include <array>
#include <string>

#include "core/base/error.h"
#include "core/text/letters.h"

namespace anyswipe::fuzz {

std::span<const Parser> getParsers() {
  using Text = std::string_view;
  static constexpr auto kParsers = std::to_array<Parser>({
      {"layout-json", [](Text input) { fuzzLayout("json", input); }},
      {"layout-futo", [](Text input) { fuzzLayout("futo", input); }},
      // HeliBoard's format extends FlorisBoard's, and the two are distinguished by content.
      {"layout-heliboard", [](Text input) { fuzzLayout("", input); }},
      {"layout-unexpected", [](Text input) { fuzzLayout("unexpected", input); }},
      {"layout-kle", [](Text input) { fuzzLayout("kle", input); }},
      {"layout-rows", [](Text input) { fuzzLayout("rows", input); }},
      {"word-list", fuzzWordList},
      {"aosp-dictionary", fuzzWordList},
      {"lexicon", fuzzLexiconFile},
      {"running-text", fuzzRunningText},
      {"context", [](Text input) { fuzzContextFile(input, 1); }},
      {"context-version-2", [](Text input) { fuzzContextFile(input, 2); }},
      {"model", fuzzModelFile},
      {"profile", fuzzProfile},
      {"corpus-row", fuzzCorpusRow},
      {"prediction", fuzzPrediction},
      {"prompts", fuzzPrompts},
      {"study", fuzzStudyFile},
      {"donation", fuzzUpload},
      {"server", fuzzRequestOrSavedFile},
  });
  return kParsers;
}

void requireRoundTrip(const std::function<bool()>& isRoundTripEqual) {
  try {
    require(isRoundTripEqual(), "serialized data must parse back to the same value");
  } catch (const Error& error) {
    throw std::logic_error(std::string("serialized data was rejected: ") + error.what());
  }
}

bool tryParse(const Parser& parser, std::string_view input) {
  try {
    parser.read(input);
    return true;
  } catch (const Error& error) {
    require(isUtf8(error.what()), "an error message must be valid UTF-8");
    return false;
  }
}

}  // namespace anyswipe::fuzz
