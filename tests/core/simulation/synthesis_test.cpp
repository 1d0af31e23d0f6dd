#include "core/decoder/gesture/resample.h"
#include "core/simulation/augment.h"
#include "core/simulation/simulate.h"
#include "core/simulation/warp.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

KeyPath computeBuiltInKeyPath(const char* layout, std::u32string_view word) {
  return computeKeyPath(word, test::loadBuiltInLayout(layout)).value();
}

Stroke simulateCarefulSwipe(const KeyPath& keyPath, std::uint64_t seed) {
  Random random(seed);
  return simulateSwipe(keyPath, {}, random);
}

TEST(KeyPath, MergesDoubledLettersAndSkipsApostrophes) {
  const KeyPath keyPath = computeBuiltInKeyPath("qwerty", U"we'll");
  ASSERT_EQ(keyPath.size(), 3);
  EXPECT_TRUE(keyPath[2].isDoubled && !keyPath[1].isDoubled);
  EXPECT_FALSE(computeKeyPath(U"да", test::loadBuiltInLayout("qwerty")).has_value());
}

TEST(Simulation, DefaultStyleStaysNearKeysAndIsDeterministicPerSeed) {
  const KeyPath keyPath = computeBuiltInKeyPath("qwerty", U"keyboard");
  for (int seed = 0; seed < 20; ++seed) {
    EXPECT_LT(
        SwipeWarper(simulateCarefulSwipe(keyPath, seed), keyPath, {1, 1}).computeMaxDeviation(),
        0.8F);
  }
  EXPECT_EQ(simulateCarefulSwipe(keyPath, 1).back().position,
            simulateCarefulSwipe(keyPath, 1).back().position);
  EXPECT_NE(simulateCarefulSwipe(keyPath, 1).back().position,
            simulateCarefulSwipe(keyPath, 2).back().position);
}

TEST(Warp, PreservesTouchErrorOnAnotherLayout) {
  const KeyPath from = computeBuiltInKeyPath("qwerty", U"planet");
  const KeyPath to = computeBuiltInKeyPath("clearflow", U"planet");
  for (int seed = 0; seed < 20; ++seed) {
    const SwipeWarper swipe(simulateCarefulSwipe(from, seed), from, {1, 1});
    const Stroke warped = swipe.warpOnto(to, {1, 1});
    EXPECT_NEAR(distance(warped.front().position, to.front().position),
                distance(swipe.stroke().front().position, from.front().position), 1e-3);
    EXPECT_LT(SwipeWarper(warped, to, {1, 1}).computeMaxDeviation(), 0.8F);
  }
}

TEST(Augment, TransformsStrokeAndKeysEquallyWithinBounds) {
  const Layout layout = test::loadBuiltInLayout("qwerty");
  const KeyPath keyPath = computeBuiltInKeyPath("qwerty", U"planet");
  Random random(1);
  int reversedCount = 0;
  for (int i = 0; i < 200; ++i) {
    TrainingExample example{simulateCarefulSwipe(keyPath, 1), {}, keyPath};
    for (const Key& key : layout.keys())
      example.keyCenters.push_back(layout.toPitches(key.rect.center));
    augmentExample(example, layout.pitch(), random);
    reversedCount += example.keyPath.front().keyIndex == keyPath.back().keyIndex ? 1 : 0;
    EXPECT_LT(distance(example.stroke.front().position,
                       example.keyCenters[example.keyPath.front().keyIndex]),
              0.8F);
    for (const Vec2 key : example.keyCenters) {
      EXPECT_NEAR(layout.fromPitches(key).x, 0.5, 0.501);
      EXPECT_NEAR(layout.fromPitches(key).y, 0.5, 0.501);
    }
  }
  EXPECT_NEAR(reversedCount, 20, 12);
}

TEST(Augment, SmoothingShortensTheStroke) {
  const Stroke stroke = simulateCarefulSwipe(computeBuiltInKeyPath("qwerty", U"planet"), 1);
  Random random(1);
  for (int i = 0; i < 20; ++i) {
    Stroke fluent = stroke;
    smoothAndSpeedUp(fluent, 1, random);
    EXPECT_LT(measureStroke(fluent, kByLength), measureStroke(stroke, kByLength));
    EXPECT_EQ(fluent.front().timeMs, 0);
    EXPECT_TRUE(std::ranges::is_sorted(fluent, {}, &Sample::timeMs));
  }
}

}  // namespace
}  // namespace anyswipe
