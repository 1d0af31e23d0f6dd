#include "core/corpus/evaluation/clustered_mean.h"

#include <gtest/gtest.h>

#include "core/corpus/evaluation/accuracy.h"
#include "core/simulation/random.h"

namespace anyswipe {
namespace {

void addOutcomes(ClusteredMean& mean, const std::string& participant, int outcome, int count) {
  for (int i = 0; i < count; ++i) mean.add(participant, outcome);
}

TEST(ClusteredMean, UsesWilsonIntervalForOneParticipant) {
  ClusteredMean mean;
  addOutcomes(mean, "", 1, 81);
  addOutcomes(mean, "", 0, 182);
  // Newcombe's worked example (1998).
  EXPECT_NEAR(mean.estimateProportion().low, 0.2553, 1e-4);
  EXPECT_NEAR(mean.estimateProportion().high, 0.3662, 1e-4);
  EXPECT_EQ(mean.computeBottomDecileMean(), std::nullopt);
}

TEST(ClusteredMean, IntervalCoversTrueMeanWhenParticipantsDiffer) {
  Random random(1);
  int coveredCount = 0;
  for (int study = 0; study < 200; ++study) {
    ClusteredMean mean;
    for (int participant = 0; participant < 40; ++participant) {
      const float trueAccuracy = random.uniform(0.4F, 1);
      for (int i = 0; i < 30; ++i)
        mean.add(std::to_string(participant), random.bernoulli(trueAccuracy) ? 1 : 0);
    }
    coveredCount +=
        mean.estimateProportion().low < 0.7 && 0.7 < mean.estimateProportion().high ? 1 : 0;
  }
  // Treating the swipes as independent would cover the true mean in about 130 studies.
  EXPECT_GE(coveredCount, 180);
  EXPECT_LE(coveredCount, 198);
}

TEST(ClusteredMean, EstimatesPairedDifference) {
  ClusteredMean mean;
  addOutcomes(mean, "", 1, 15);
  addOutcomes(mean, "", -1, 5);
  addOutcomes(mean, "", 0, 80);
  EXPECT_DOUBLE_EQ(mean.estimateDifference().value, 0.1);
  EXPECT_NEAR(mean.estimateDifference().high, 0.1 + 1.96 * std::sqrt(0.19 / 100), 1e-9);
}

TEST(ClusteredMean, BottomDecileIgnoresParticipantsWithFewSwipes) {
  ClusteredMean mean;
  for (int participant = 1; participant <= 20; ++participant) {
    addOutcomes(mean, std::to_string(participant), 1, participant);
    addOutcomes(mean, std::to_string(participant), 0, 20 - participant);
  }
  mean.add("single-swipe participant", 0);
  EXPECT_DOUBLE_EQ(mean.computeBottomDecileMean().value(), 0.075);
}

TEST(Accuracy, ComputesTopKAndAccuracyByLength) {
  Accuracy accuracy;
  accuracy.add("", 3, 0);
  accuracy.add("", 3, 2);
  accuracy.add("", 12, 9);
  accuracy.add("", 20, 10);
  accuracy.add("", 20, std::nullopt);
  EXPECT_EQ(accuracy.top1.estimateProportion().value, 0.2);
  EXPECT_EQ(accuracy.top3.estimateProportion().value, 0.4);
  EXPECT_EQ(accuracy.top10.estimateProportion().value, 0.6);
  EXPECT_EQ(accuracy.top1ByLength.at(3).estimateProportion().value, 0.5);
  EXPECT_EQ(accuracy.top1ByLength.at(Accuracy::kMaxLengthBucket).swipeCount(), 3U);
}

TEST(Accuracy, MergeEqualsAddingEverySwipeToOneInstance) {
  Random random(1);
  Accuracy expected;
  std::array<Accuracy, 2> parts;
  for (int i = 0; i < 2000; ++i) {
    // Participants 20 to 29 are in both parts, and the odd ones are less accurate.
    const int partIndex = i % 2;
    const int participant = 20 * partIndex + (i / 2) % 30;
    const auto rank = static_cast<std::size_t>(random.uniform(0, participant % 2 == 0 ? 2 : 12));
    for (Accuracy* accuracy : {&expected, &parts[partIndex]})
      accuracy->add(std::to_string(participant), 1 + i % 7, rank);
  }
  parts[0].merge(parts[1]);

  const auto summarize = [](const ClusteredMean& mean) {
    const auto [value, low, high] = mean.estimateProportion();
    return std::tuple(mean.swipeCount(), mean.participantCount(), value, low, high);
  };
  EXPECT_EQ(parts[0].top1.participantCount(), 50U);
  for (const auto member : {&Accuracy::top1, &Accuracy::top3, &Accuracy::top10})
    EXPECT_EQ(summarize(parts[0].*member), summarize(expected.*member));
  for (const auto& [letterCount, mean] : expected.top1ByLength)
    EXPECT_EQ(summarize(parts[0].top1ByLength.at(letterCount)), summarize(mean));
}

}  // namespace
}  // namespace anyswipe
