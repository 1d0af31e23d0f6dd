// Fills a new data directory with simulated donations, for timing `anyswipe corpus export` and
// `anyswipe corpus check`.
//
//   corpus DIRECTORY ROW_COUNT
#include <atomic>
#include <chrono>
#include <future>
#include <iostream>

#include "collector/base/crypto.h"
#include "collector/store/store.h"
#include "collector/study/layout_names.h"
#include "collector/upload/plausibility.h"
#include "core/corpus/distance.h"
#include "core/simulation/simulate.h"
#include "core/text/letters.h"
#include "native/assets.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::bench {
namespace {

constexpr std::size_t kRowsPerSession = 100;
constexpr std::size_t kRowsPerUpload = 10;
/// Donors upload concurrently, so that their rows are interleaved as in a real collection.
constexpr int kConcurrentDonorCount = 16;

struct Study {
  std::string consentHash;
  std::string promptSetHash;
  PromptSet promptSet;
  std::vector<std::shared_ptr<const Layout>> layouts;
};

Study openStudy(collector::Store& store) {
  Study study;
  const auto lexicon = loadLexicon(kLexicons.get("en"));
  study.promptSet = makeWordPromptSet(*lexicon, PromptFilter(lexicon.get(), "", nativeUnicode()));
  study.promptSetHash = store.addDocument(writePromptSet(study.promptSet));
  study.consentHash = store.addDocument(
      R"({"version": 1, "kind": "consent", "operator": "A benchmark", "licence": "CC0-1.0"})");
  collector::nameBuiltInLayouts(store);
  for (const char* name : {"qwerty", "dvorak", "colemak"}) {
    study.layouts.push_back(loadLayout(kLayouts.get(name)));
  }
  return study;
}

DonatedSwipe simulateDonatedSwipe(const Study& study, const Layout& layout, const SwipeStyle& style,
                                  Random& random, double startMs) {
  DonatedSwipe swipe;
  std::optional<KeyPath> keyPath;
  while (!keyPath) {
    swipe.itemIndex = random.uniformIndex(study.promptSet.items.size());
    swipe.word = study.promptSet.items[swipe.itemIndex];
    keyPath = computeKeyPath(foldText(swipe.word, nativeUnicode()), layout);
  }
  swipe.points = toPoints(simulateSwipe(*keyPath, style, random), layout);
  for (Point& point : swipe.points) point.t = std::round(10 * (startMs + point.t)) / 10;
  swipe.key = collector::generateRandomToken(8);
  swipe.promptSetVersion = study.promptSetHash;
  swipe.sentence = swipe.word;
  swipe.timestampMs = std::llround(swipe.points.back().t);
  swipe.orientation = "portrait-primary";
  swipe.distance = computeSwipeDistance(swipe.points, swipe.word, layout, nativeUnicode());
  swipe.fingerprint = computeFingerprint(swipe.points);
  return swipe;
}

void donateSession(collector::Store& store, const Study& study, std::size_t sessionIndex,
                   std::size_t rowCount) {
  Random random(sessionIndex);
  const SwipeStyle style = sampleTrainingStyle(random);
  const Layout& layout = *study.layouts[sessionIndex % study.layouts.size()];
  Upload upload{
      {"session-key", study.consentHash, "en", layout, "touch", "phone", 60, 390, 160, "full", {}},
      {},
      {}};
  auto timeMs = static_cast<double>(collector::getEpochMs());
  for (std::size_t row = 1; row <= rowCount; ++row) {
    upload.swipes.push_back(simulateDonatedSwipe(study, layout, style, random, timeMs));
    timeMs = upload.swipes.back().points.back().t + 500;
    if (row % kRowsPerUpload != 0 && row != rowCount) continue;
    store.addUpload(collector::sha256Hex(std::to_string(sessionIndex)), upload);
    upload.swipes.clear();
  }
}

double measureSeconds(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void runBenchmark(const std::filesystem::path& directory, std::size_t rowCount) {
  const std::filesystem::path file = directory / collector::kDatabaseFile;
  if (std::filesystem::exists(file))
    throw Error(directory.string() + " already contains a database");
  collector::Store store(directory);
  const Study study = openStudy(store);

  std::atomic<std::size_t> nextSessionIndex = 0;
  const auto donateRemainingSessions = [&] {
    for (std::size_t sessionIndex = nextSessionIndex++; sessionIndex * kRowsPerSession < rowCount;
         sessionIndex = nextSessionIndex++) {
      donateSession(store, study, sessionIndex,
                    std::min(kRowsPerSession, rowCount - sessionIndex * kRowsPerSession));
    }
  };
  const double fillSeconds = measureSeconds([&] {
    std::vector<std::future<void>> donors(kConcurrentDonorCount);
    for (auto& donor : donors) donor = std::async(std::launch::async, donateRemainingSessions);
    for (auto& donor : donors) donor.get();
  });
  const Json results{
      {"rows", rowCount},
      {"counted_rows", store.getCountedSwipeCount()},
      {"fill_seconds", fillSeconds},
      {"progress_ms", 1000 * measureSeconds([&] { std::ignore = store.getProgress(); })},
      {"coverage_ms",
       1000 * measureSeconds([&] { std::ignore = store.getCoverage(study.promptSetHash); })},
      {"sweep_ms", 1000 * measureSeconds([&] { store.purgeExpiredSessions(); })},
      {"database_bytes", std::filesystem::file_size(file)}};
  std::cout << results.dump() << '\n';
}

}  // namespace
}  // namespace anyswipe::bench

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw anyswipe::Error("usage: corpus DIRECTORY ROW_COUNT");
    anyswipe::bench::runBenchmark(argv[1], std::stoul(argv[2]));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
