// Tests the steps that prepare a recorded stroke for feature extraction.
#include "core/decoder/gesture/capital_gesture.h"
#include "core/decoder/gesture/resample.h"
#include "core/decoder/gesture/smoothing.h"
#include "core/decoder/gesture/timestamps.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

constexpr float kPeriodMs = 16;

/// Returns an arc of 60 samples, at a constant speed of 0.2 key pitches per sample.
Stroke makeArcStroke() {
  Stroke stroke;
  for (int i = 0; i < 60; ++i) {
    const float angle = 0.05F * static_cast<float>(i);
    stroke.push_back({Vec2{std::cos(angle), std::sin(angle)} * 4, kPeriodMs * i});
  }
  return stroke;
}

void expectRegularIntervals(const Stroke& stroke, float toleranceMs) {
  for (std::size_t i = 1; i < stroke.size(); ++i)
    EXPECT_NEAR(stroke[i].timeMs - stroke[i - 1].timeMs, kPeriodMs, toleranceMs) << "index " << i;
}

float computeRmsDistance(const Stroke& a, const Stroke& b) {
  float sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    sum += dot(a[i].position - b[i].position, a[i].position - b[i].position);
  return std::sqrt(sum / static_cast<float>(a.size()));
}

TEST(RepairTimestamps, LeavesRegularTimestampsUnchanged) {
  Stroke stroke = makeArcStroke();
  EXPECT_EQ(repairTimestamps(stroke), 0);
  expectRegularIntervals(stroke, 0);
}

TEST(RepairTimestamps, SpreadsCoarseAndBatchedTimestamps) {
  Stroke coarse = makeArcStroke();
  for (Sample& sample : coarse) sample.timeMs = 100 * std::floor(sample.timeMs / 100);
  EXPECT_EQ(repairTimestamps(coarse), 1);
  expectRegularIntervals(coarse, 2);

  Stroke stalled = makeArcStroke();
  for (int i = 20; i < 40; ++i) stalled[i].timeMs = stalled[40].timeMs;
  repairTimestamps(stalled);
  expectRegularIntervals(stalled, 0.1F);
}

TEST(RepairTimestamps, RecoversSpeedChangesWithoutAClock) {
  Stroke stroke{{{0, 0}, 0}, {{0.9F, 0}, 0}, {{1, 0}, 0}, {{2, 0}, 0}};
  repairTimestamps(stroke);
  for (std::size_t i = 0; i < stroke.size(); ++i) EXPECT_NEAR(stroke.at(i).timeMs, 50 * i, 1);
}

TEST(RepairTimestamps, GivesVerticesWithoutAClockAConstantSpeed) {
  Stroke stroke{{{0, 0}, 0}, {{2, 0}, 0}, {{2, 6}, 0}};
  repairTimestamps(stroke);
  EXPECT_NEAR(stroke[2].timeMs / stroke[1].timeMs, 4, 0.05);
}

TEST(RepairTimestamps, RemovesPauseAtSpeedAndRetainsDwellAtCorner) {
  Stroke paused = makeArcStroke();
  for (Sample& sample : std::span(paused).subspan(30)) sample.timeMs += 500;
  repairTimestamps(paused);
  expectRegularIntervals(paused, 0.1F);

  Stroke reversal{{{0, 0}, 0},      {{0.3F, 0}, 16},  {{0.6F, 0}, 32},
                  {{0.6F, 0}, 232}, {{0.3F, 0}, 248}, {{0, 0}, 264}};
  repairTimestamps(reversal);
  EXPECT_EQ(reversal.back().timeMs, 264);
}

TEST(RepairTimestamps, DropsPointerUpUnlessItEndsADwell) {
  for (const auto& [delayMs, expectedSize] : {std::pair(8.0F, 60), std::pair(200.0F, 61)}) {
    Stroke stroke = makeArcStroke();
    stroke.push_back({stroke.back().position, stroke.back().timeMs + delayMs});
    repairTimestamps(stroke);
    EXPECT_EQ(stroke.size(), expectedSize);
  }
}

TEST(RemoveSensorNoise, EstimatesAndReducesNoise) {
  const Stroke clean = makeArcStroke();
  Random random(1);
  for (const float stdDev : {0.05F, 0.1F, 0.2F}) {
    Stroke stroke = clean;
    for (Sample& sample : stroke) sample.position += random.normal2d() * stdDev;
    const float errorBefore = computeRmsDistance(stroke, clean);
    EXPECT_NEAR(removeSensorNoise(stroke), stdDev, 0.4F * stdDev);
    EXPECT_LT(computeRmsDistance(stroke, clean), 0.75F * errorBefore);
  }
}

TEST(RemoveSensorNoise, HardlyMovesCleanOrSparseSamples) {
  Stroke zigzag;
  for (int i = 0; i < 10; ++i) zigzag.push_back({{3.0F * (i % 2), 0.2F * i}, 200.0F * i});
  for (const Stroke& original : {makeArcStroke(), zigzag}) {
    Stroke stroke = original;
    removeSensorNoise(stroke);
    EXPECT_LT(computeRmsDistance(stroke, original), 0.1F);
  }
}

TEST(RepairStroke, PreservesStrokeInvariantsForRandomInput) {
  Random random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    Stroke stroke{{random.normal2d(), 0}};
    const float timeScale = std::pow(10.0F, random.uniform(-42, 4));
    for (std::size_t i = random.uniformIndex(30); i > 0; --i) {
      stroke.push_back({random.bernoulli(0.3F) ? stroke.back().position : random.normal2d(),
                        stroke.back().timeMs + (random.bernoulli(0.5F) ? 0 : timeScale)});
    }
    stroke = removeCapitalGesture(stroke);
    repairTimestamps(stroke);
    removeSensorNoise(stroke);
    ASSERT_FALSE(stroke.empty());
    ASSERT_TRUE(std::ranges::is_sorted(stroke, {}, &Sample::timeMs)) << trial;
    ASSERT_TRUE(std::isfinite(measureStroke(stroke, {1, 1}))) << trial;
  }
}

TEST(RemoveCapitalGesture, CutsTheDetourBetweenCorners) {
  const Stroke detour{
      {{1, 1.5F}, 0}, {{5, 1.5F}, 100}, {{5, -1.5F}, 200}, {{8, 0.5F}, 300}, {{3, 2.5F}, 400}};
  Stroke dense(80);
  resampleStroke(detour, kByTime, dense);
  const Stroke result = removeCapitalGesture(dense);
  EXPECT_NEAR(measureStroke(result, kByLength), 4 + std::hypot(3, 1) + std::hypot(5, 2), 0.6);
  EXPECT_THAT(result, testing::Each(testing::FieldsAre(testing::Field(&Vec2::y, testing::Gt(0)),
                                                       testing::_)));

  for (Sample& sample : dense) sample.position.y += 1;
  EXPECT_EQ(computeRmsDistance(removeCapitalGesture(dense), dense), 0);
}

}  // namespace
}  // namespace anyswipe
