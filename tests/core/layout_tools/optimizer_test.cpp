#include "core/layout_tools/optimizer/optimizer.h"

#include "core/layout/layout_json.h"
#include "tests/core/layout_tools/support.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

/// Uses only 2,000 words, because the full lexicon makes these tests take a minute under a
/// sanitizer.
std::shared_ptr<const WordSampler> getSmallSampler() {
  static const auto sampler = [] {
    std::vector<WordEntry> entries;
    for (const WordId word : getEnglishSampler()->getMostFrequentWords(2000)) {
      entries.push_back(
          {std::string(getEnglishLexicon()->spelling(word)), getEnglishLexicon()->frequency(word)});
    }
    return std::make_shared<const WordSampler>(makeTestLexicon(entries));
  }();
  return sampler;
}

Optimizer::Result optimizeLayout(
    const Layout& initialLayout, OptimizerOptions options, float searchBudget = 0.002F,
    const std::shared_ptr<const WordSampler>& sampler = getSmallSampler()) {
  options.searchBudget = searchBudget;
  Optimizer optimizer(initialLayout, sampler, options, nativeUnicode());
  for (auto tasks = optimizer.startNextRound(); !tasks.empty();
       tasks = optimizer.startNextRound()) {
    for (const Optimizer::Task& task : tasks) {
      if (const auto* annealingRun = std::get_if<Optimizer::AnnealingRun>(&task)) {
        optimizer.reportResult(optimizer.run(*annealingRun));
      } else {
        const auto& batch = std::get<Optimizer::EvaluationBatch>(task);
        optimizer.reportResult(
            batch, simulateSwipes(*batch.layout, sampler, batch.firstSwipeId, batch.swipeCount));
      }
      EXPECT_LT(optimizer.getProgress(), 1);
    }
  }
  EXPECT_EQ(optimizer.getProgress(), 1);
  return optimizer.getBestResult();
}

int countMovedKeys(const Layout& a, const Layout& b) {
  int count = 0;
  for (std::size_t key = 0; key < a.keys().size(); ++key)
    count += a.keys()[key].letters != b.keys()[key].letters ? 1 : 0;
  return count;
}

TEST(Optimizer, ReducesErrorRateAndPreservesPinnedKeysAndGeometry) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  // The result is scored on the full lexicon, so it is optimized for that lexicon too.
  const Layout best =
      optimizeLayout(qwerty, {.pinnedKeys = {0, 2}}, 0.02F, getEnglishSampler()).layout;
  EXPECT_EQ(best.keys()[0].letters, U"q");
  EXPECT_EQ(best.keys()[2].letters, U"e");
  std::set<std::u32string> letters;
  for (std::size_t key = 0; key < best.keys().size(); ++key) {
    EXPECT_EQ(best.keys()[key].rect.center, qwerty.keys()[key].rect.center);
    letters.insert(best.keys()[key].letters);
  }
  EXPECT_EQ(letters.size(), 26);
  EXPECT_EQ(best.info().credit, "");
  EXPECT_LT(scoreLayout(best, 2000).errorRate.high, scoreLayout(qwerty, 2000).errorRate.low);
}

TEST(Optimizer, SpeedWeightReducesTravelAndSimilarityWeightLimitsMovedKeys) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  const Optimizer::Result speedResult =
      optimizeLayout(qwerty, {.accuracyWeight = 0, .speedWeight = 1});
  EXPECT_LT(speedResult.score->travelPitches, 0.7 * speedResult.initialScore->travelPitches);
  EXPECT_EQ(
      countMovedKeys(optimizeLayout(qwerty, {.accuracyWeight = 0, .similarityWeight = 1}).layout,
                     qwerty),
      0);
  EXPECT_LE(
      countMovedKeys(optimizeLayout(qwerty, {.accuracyWeight = 1, .similarityWeight = 2}).layout,
                     qwerty),
      10);
}

TEST(Optimizer, RejectsInvalidOptionsAndUnusableLayouts) {
  const auto makeConstructorCall = [](const Layout& layout, const OptimizerOptions& options) {
    return [=] { Optimizer(layout, getEnglishSampler(), options, nativeUnicode()); };
  };
  EXPECT_THAT(makeConstructorCall(makeGridLayout({U"no"}), {.pinnedKeys = {0}}),
              throwsError("unpin some"));
  EXPECT_THAT(makeConstructorCall(makeGridLayout({U"no"}), {.pinnedKeys = {2}}),
              throwsError("pinned key index 2 is out of range"));
  EXPECT_THAT(makeConstructorCall(makeGridLayout({U"no"}), {.accuracyWeight = 0}),
              throwsError("not all 0"));
  EXPECT_THAT(makeConstructorCall(makeGridLayout({U"ⴰⴱ"}), {}), throwsError("can spell none"));
}

}  // namespace
}  // namespace anyswipe::test
