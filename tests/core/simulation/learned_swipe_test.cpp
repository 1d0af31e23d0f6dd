#include <functional>

#include "core/decoder/gesture/aligned_swipe.h"
#include "core/simulation/learned/swipe_events.h"
#include "core/simulation/learned/swipe_sampler.h"
#include "core/simulation/random_layout.h"
#include "core/simulation/user_model.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

constexpr double kCommonWordProbability = 1e-3;

Stroke sampleUserSwipe(const KeyPath& keyPath, const Layout& layout, std::uint64_t seed,
                       double wordProbability = kCommonWordProbability) {
  Random random(seed);
  const SwipeConditions conditions{random.uniformIndex(kUserStyleCount), wordProbability,
                                   computeTouchErrorScale(layout), layout.toPitches({1, 1})};
  return sampleLearnedSwipe(keyPath, conditions, random);
}

float computeMedianOverSeeds(const std::function<float(std::uint64_t)>& measure) {
  std::vector<float> values(201);
  for (std::size_t seed = 0; seed < values.size(); ++seed) values[seed] = measure(seed);
  std::ranges::sort(values);
  return values[values.size() / 2];
}

TEST(LearnedSwipe, IsDeterministicPerSeed) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  const KeyPath keyPath = computeKeyPath(U"keyboard", qwerty).value();
  const auto getEndPosition = [&](std::uint64_t seed) {
    return sampleUserSwipe(keyPath, qwerty, seed).back().position;
  };
  EXPECT_EQ(getEndPosition(1), getEndPosition(1));
  EXPECT_NE(getEndPosition(1), getEndPosition(2));
}

TEST(LearnedSwipe, FollowsTheKeyPathOnRandomLayouts) {
  const float medianDeviation = computeMedianOverSeeds([](std::uint64_t seed) {
    Random random(seed);
    const Layout layout = makeRandomLayout(U"abcdefghijklmnopqrstuvwxyz", random);
    const KeyPath keyPath = computeKeyPath(U"world", layout).value();
    return AlignedSwipe(sampleUserSwipe(keyPath, layout, seed), keyPath).computeMaxDeviation();
  });
  // The median of real swipes on QWERTY is about 0.6 pitches.
  EXPECT_GT(medianDeviation, 0.4F);
  EXPECT_LT(medianDeviation, 0.9F);
}

TEST(LearnedSwipe, IsSlowerForRareWords) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  const KeyPath keyPath = computeKeyPath(U"planet", qwerty).value();
  const auto computeMedianDurationMs = [&](double wordProbability) {
    return computeMedianOverSeeds([&](std::uint64_t seed) {
      return sampleUserSwipe(keyPath, qwerty, seed, wordProbability).back().timeMs;
    });
  };
  EXPECT_GT(computeMedianDurationMs(1e-7), 1.1F * computeMedianDurationMs(kCommonWordProbability));
}

TEST(LearnedSwipe, ScalesTouchErrorAlongEachAxis) {
  const KeyPath keyPath = computeKeyPath(U"dog", loadBuiltInLayout("qwerty")).value();
  const auto computeMedianOffset = [&](Vec2 scale, float Vec2::* axis) {
    return computeMedianOverSeeds([&](std::uint64_t seed) {
      Random random(seed);
      const Stroke stroke =
          sampleLearnedSwipe(keyPath, {seed, kCommonWordProbability, scale}, random);
      return std::abs((stroke.front().position - keyPath.front().position).*axis);
    });
  };
  EXPECT_NEAR(computeMedianOffset({2, 1}, &Vec2::x) / computeMedianOffset({1, 1}, &Vec2::x), 2,
              0.5);
  EXPECT_NEAR(computeMedianOffset({2, 1}, &Vec2::y) / computeMedianOffset({1, 1}, &Vec2::y), 1,
              0.3);
}

TEST(LearnedSwipe, IsValidForLayoutsAndWordsUnlikeTheTrainingData) {
  const std::u32string alphabet = U"abcdefghijklmnopqrstuvwxyz";
  std::vector<std::u32string> column;
  for (const char32_t letter : alphabet) column.emplace_back(1, letter);
  for (const Layout& layout : {makeGridLayout({alphabet}), makeGridLayout(column),
                               makeGridLayout({U"az"}), loadBuiltInLayout("qwerty")}) {
    for (const std::u32string_view word : {U"aa", U"az", U"azazazazazazazazazazazazazazazaz"}) {
      const KeyPath keyPath = computeKeyPath(word, layout).value();
      for (std::uint64_t seed = 0; seed < 30; ++seed) {
        EXPECT_NO_THROW(validateSwipe(toPoints(sampleUserSwipe(keyPath, layout, seed), layout)));
      }
    }
  }
}

TEST(SwipeEvents, ReplayReproducesTheStroke) {
  const KeyPath keyPath = computeKeyPath(U"stream", loadBuiltInLayout("qwerty")).value();
  Random random(1);
  const Stroke stroke = simulateSwipe(keyPath, {}, random);

  SwipeState state(keyPath, kCommonWordProbability);
  float durationMs = -kSwipeStepMs;
  for (const SwipeEvent& event : extractSwipeEvents(stroke, keyPath, kCommonWordProbability)) {
    ASSERT_FALSE(state.isFinished());
    if (event.isAdvance) {
      EXPECT_LT(distance(state.position(), keyPath[state.targetIndex()].position), 0.6F);
      state.advance();
    } else {
      state.move(state.decode(event.encodedMove));
      durationMs += kSwipeStepMs;
    }
  }
  EXPECT_TRUE(state.isFinished());
  EXPECT_LT(distance(state.position(), stroke.back().position), 1e-3F);
  EXPECT_NEAR(durationMs, stroke.back().timeMs, kSwipeStepMs / 2);
}

TEST(SwipeState, FeaturesDependOnNeitherPositionNorKeyIndex) {
  const auto computeFeatures = [](Vec2 origin, int firstKeyIndex) {
    SwipeState state({{firstKeyIndex, origin}, {firstKeyIndex + 1, origin + Vec2{3, 1}}},
                     kCommonWordProbability);
    state.move({0.25F, 0});
    state.move({1, 0.5F});
    return state.computeFeatures();
  };
  EXPECT_EQ(computeFeatures({0, 0}, 0), computeFeatures({4, 2}, 7));
}

}  // namespace
}  // namespace anyswipe::test
