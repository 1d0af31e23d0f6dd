#include "bench/native/simulation/simulators.h"

#include <map>
#include <memory>
#include <utility>

#include "core/corpus/row.h"
#include "core/simulation/learned/swipe_sampler.h"
#include "core/simulation/user_model.h"
#include "core/simulation/warp.h"
#include "native/assets.h"
#include "native/files.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::bench {
namespace {

/// One training swipe in this many is loaded for warping.
constexpr std::size_t kWarpSourceStride = 3;
constexpr int kWarpCandidateCount = 10;

Stroke simulateLearnedSwipe(const KeyPath& keyPath, const Layout& layout, double wordProbability,
                            Random& random) {
  const SwipeConditions conditions{random.uniformIndex(kUserStyleCount), wordProbability,
                                   computeTouchErrorScale(layout), layout.toPitches({1, 1})};
  return sampleLearnedSwipe(keyPath, conditions, random);
}

/// Warps the most similar of a few random recorded swipes that have the same number of keys.
Simulator makeWarpSimulator(const std::filesystem::path& corpusFile) {
  const auto qwerty = loadLayout(kLayouts.get("qwerty"));
  std::map<std::size_t, std::vector<SwipeWarper>> sourcesByKeyCount;
  InputFile input(corpusFile);
  std::size_t lineCount = 0;
  for (std::string line; input.readLine(line);) {
    if (lineCount++ % kWarpSourceStride != 0) continue;
    const Row row = parseSingleFingerRow(line);
    const auto keyPath = computeWordKeyPath(row.word, *qwerty, nativeUnicode());
    if (!row.error.empty() || !keyPath) continue;
    sourcesByKeyCount[keyPath->size()].emplace_back(toStroke(row.points, *qwerty), *keyPath,
                                                    estimateKeySize(*qwerty));
  }
  return {"warped", [sourcesByKeyCount = std::move(sourcesByKeyCount)](
                        const KeyPath& keyPath, const Layout& layout, double wordProbability,
                        Random& random) {
            const auto found = sourcesByKeyCount.find(keyPath.size());
            // No recorded word has this many keys.
            if (found == sourcesByKeyCount.end())
              return simulateLearnedSwipe(keyPath, layout, wordProbability, random);
            const auto& sources = found->second;
            const SwipeWarper* best = nullptr;
            for (int i = 0; i < kWarpCandidateCount; ++i) {
              const SwipeWarper& source = sources[random.uniformIndex(sources.size())];
              if (best == nullptr ||
                  source.computeDissimilarity(keyPath) < best->computeDissimilarity(keyPath)) {
                best = &source;
              }
            }
            return best->warpOnto(keyPath, estimateKeySize(layout));
          }};
}

}  // namespace

Simulator makeMinimumJerkSimulator(std::function<void(SwipeStyle&, const Layout&)> adjustStyle) {
  return {"minimum-jerk",
          [adjustStyle = std::move(adjustStyle)](const KeyPath& keyPath, const Layout& layout,
                                                 double /*wordProbability*/, Random& random) {
            SwipeStyle style = sampleSwipeStyle(layout, random);
            if (adjustStyle) adjustStyle(style, layout);
            return simulateSwipe(keyPath, style, random);
          }};
}

std::vector<Simulator> makeAllSimulators(const std::filesystem::path& dataDirectory) {
  return {makeMinimumJerkSimulator(),
          {"learned", simulateLearnedSwipe},
          makeWarpSimulator(dataDirectory / "how-we-swipe/train.jsonl.gz")};
}

}  // namespace anyswipe::bench
