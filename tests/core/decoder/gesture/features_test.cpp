#include "core/decoder/gesture/features.h"

#include "core/decoder/gesture/pauses.h"
#include "core/decoder/gesture/resample.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using testing::FloatNear;
using testing::Pointwise;

Stroke simulateQwertyStroke(std::string_view word) {
  const Layout layout = test::loadBuiltInLayout("qwerty");
  return toStroke(test::simulateWordSwipe(word, layout), layout);
}

EncoderInput computeEncoderInput(FeatureSet featureSet, const Stroke& stroke) {
  Features features;
  extractFeatures(featureSet, stroke, {0.1F, 1 / 3.0F}, features);
  return features.input;
}

TEST(Resample, SpacesSamplesEvenlyByLengthOrByTime) {
  const Stroke stroke{{{0, 0}, 0}, {{1, 0}, 300}, {{4, 0}, 400}};
  Stroke resampled(5);
  resampleStroke(stroke, kByLength, resampled);
  for (int i = 0; i < 5; ++i) EXPECT_NEAR(resampled[i].position.x, i, 1e-5);
  resampleStroke(stroke, kByTime, resampled);
  for (int i = 0; i < 5; ++i) EXPECT_NEAR(resampled[i].timeMs, 100 * i, 1e-3);
}

TEST(RemovePauses, RetainsShortDwellAndRemovesLongPause) {
  const auto getDurationMs = [](float pauseMs) {
    return removePauses(
               Stroke{{{0, 0}, 0}, {{1, 0}, 50}, {{1, 0}, 50 + pauseMs}, {{2, 0}, 70 + pauseMs}})
        .back()
        .timeMs;
  };
  EXPECT_EQ(getDurationMs(200), 270);
  EXPECT_EQ(getDurationMs(2000), getDurationMs(0));
}

TEST(Features, MotionFeaturesAreTranslationInvariant) {
  Stroke translated = simulateQwertyStroke("water");
  for (Sample& sample : translated) sample.position += {3, -1};
  EXPECT_THAT(
      computeEncoderInput(FeatureSet::kMotion, translated).values,
      Pointwise(FloatNear(1e-2),
                computeEncoderInput(FeatureSet::kMotion, simulateQwertyStroke("water")).values));
}

TEST(Features, StepCountGrowsWithLengthOnlyForMotionFeatures) {
  EXPECT_GT(computeEncoderInput(FeatureSet::kMotion, simulateQwertyStroke("applicable")).stepCount,
            4 * computeEncoderInput(FeatureSet::kMotion, simulateQwertyStroke("as")).stepCount);
  for (const char* word : {"applicable", "as"}) {
    EXPECT_EQ(computeEncoderInput(FeatureSet::kPaper, simulateQwertyStroke(word)).stepCount, 64);
  }
}

TEST(Features, AreFiniteForZeroLengthOrZeroDuration) {
  for (const Stroke& stroke : {Stroke{{{1, 1}, 0}}, Stroke{{{1, 1}, 0}, {{1, 1}, 5000}},
                               Stroke{{{1, 1}, 0}, {{8, 2}, 0}}}) {
    for (const FeatureSet featureSet :
         {FeatureSet::kMotion, FeatureSet::kRepairedMotion, FeatureSet::kPaper}) {
      EXPECT_THAT(computeEncoderInput(featureSet, stroke).values, testing::Each(FloatNear(0, 100)));
    }
  }
}

}  // namespace
}  // namespace anyswipe
