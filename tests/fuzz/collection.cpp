#include <cmath>

#include "collector/base/key_geometry.h"
#include "collector/store/documents.h"
#include "collector/store/points.h"
#include "collector/study/prompt_file.h"
#include "collector/study/study_file.h"
#include "collector/upload/json_with_points.h"
#include "collector/upload/upload.h"
#include "core/corpus/text_entry/metrics.h"
#include "core/text/letters.h"
#include "native/files.h"
#include "tests/fuzz/fixtures.h"
#include "tests/fuzz/parsers.h"
#include "tests/fuzz/temporary_directory.h"

namespace anyswipe::fuzz {
namespace {

/// A consent whose version starts with "d" has a transcription task on the seeds' layout.
std::shared_ptr<const collector::StudyDesign> findFuzzDesign(const std::string& version) {
  if (!version.starts_with('d')) return nullptr;
  const Layout layout({{U"a", {{0.25, 0.25}, {0.25, 0.25}}},
                       {U"b", {{0.75, 0.25}, {0.25, 0.25}}},
                       {U"e", {{0.25, 0.75}, {0.25, 0.25}}},
                       {U"s", {{0.75, 0.75}, {0.25, 0.25}}}});
  return std::make_shared<const collector::StudyDesign>(collector::StudyDesign{
      .isTranscription = true,
      .conditions = {{"small", "small", collector::hashKeyGeometry(layout), "en", {}, {}}}});
}

}  // namespace

void fuzzPrompts(std::string_view input) {
  if (input.starts_with('{')) {
    collector::validateDocument(input);
    readPromptSet(input);
    return;
  }
  // The text after a form feed is the list of blocked words.
  const std::size_t end = std::min(input.find('\f'), input.size());
  const PromptFilter filter(getSmallLexicon().get(), input.substr(end), nativeUnicode());
  const PromptSet set{true, "en", "", "",
                      readPromptFile(input.substr(0, end), filter, nativeUnicode()).sentences};
  requireRoundTrip([&] { return readPromptSet(writePromptSet(set)).items == set.items; });
}

void fuzzStudyFile(std::string_view input) {
  static const TemporaryDirectory kDirectory;
  writeFile(kDirectory.path / "named.txt", "");
  writeFile(kDirectory.path / "study.yaml", input);
  const collector::StudySettings study = collector::readStudyFile(kDirectory.path / "study.yaml");
  require(isUtf8(study.operatorName) && isUtf8(study.contact) && isUtf8(study.purpose) &&
              isUtf8(study.license),
          "the study's donor-facing fields must be valid UTF-8");
}

void fuzzUpload(std::string_view input) {
  static const auto kPromptSet = std::make_shared<const PromptSet>(
      PromptSet{true, "en", "", "", {"Abe sees a base, 42", "bass"}});
  const auto [body, pointLists] = parseJsonWithPoints(input, "the body");
  const Upload upload = readUpload(
      body, pointLists, [](const std::string&) { return kPromptSet; }, nativeUnicode(),
      findFuzzDesign);
  for (const DonatedTrial& trial : upload.trials) {
    const std::vector<InputEvent> events = readInputEvents(Json::parse(trial.eventsJson));
    for (const auto metric : measureTrial(trial.presentedText, events, nativeUnicode(), "en")) {
      require(!metric || (std::isfinite(*metric) && *metric >= 0),
              "a metric must be finite and non-negative");
    }
  }
  for (const RejectedSwipe& swipe : upload.rejectedSwipes) {
    require(isUtf8(swipe.key) && isUtf8(swipe.message),
            "a rejected swipe's key and message must be valid UTF-8");
  }
  for (const DonatedSwipe& swipe : upload.swipes) {
    require(std::isfinite(swipe.distance), "a swipe's distance must be finite");
    requireRoundTrip([&] {
      const auto arePointsEqual = [](Point a, Point b) {
        return a.x == b.x && a.y == b.y && a.t == b.t;
      };
      return std::ranges::equal(collector::unpackPoints(collector::packPoints(swipe.points)),
                                swipe.points, arePointsEqual);
    });
  }
}

}  // namespace anyswipe::fuzz
