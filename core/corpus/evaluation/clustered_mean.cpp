#include "core/corpus/evaluation/clustered_mean.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace anyswipe {
namespace {

/// The standard normal's 97.5th percentile.
constexpr double kZScore = 1.96;

}  // namespace

Estimate computeWilsonInterval(double proportion, double sampleSize) {
  const double shrinkage = kZScore * kZScore / sampleSize;
  const double center = (proportion + shrinkage / 2) / (1 + shrinkage);
  const double margin =
      std::sqrt(shrinkage * proportion * (1 - proportion) + shrinkage * shrinkage / 4) /
      (1 + shrinkage);
  return {proportion, std::clamp(center - margin, 0.0, proportion),
          std::clamp(center + margin, proportion, 1.0)};
}

void ClusteredMean::add(const std::string& participantId, int outcome) {
  for (Sum* sum : {&sumsByParticipant_[participantId], &total_}) {
    ++sum->count;
    sum->outcomeSum += outcome;
  }
  sumOfSquares_ += outcome * outcome;
}

void ClusteredMean::merge(ClusteredMean other) {
  const auto addSum = [](Sum& sum, const Sum& addend) {
    sum.count += addend.count;
    sum.outcomeSum += addend.outcomeSum;
  };
  // This leaves in `other` only the participants that both have.
  sumsByParticipant_.merge(other.sumsByParticipant_);
  for (const auto& [participantId, sum] : other.sumsByParticipant_)
    addSum(sumsByParticipant_[participantId], sum);
  addSum(total_, other.total_);
  sumOfSquares_ += other.sumOfSquares_;
}

double ClusteredMean::computeEffectiveSampleSize() const {
  const auto count = static_cast<double>(swipeCount());
  if (participantCount() < kMinClusterCount) return count;

  const double mean = total_.mean();
  double participantVariation = 0;
  for (const auto& [participantId, sum] : sumsByParticipant_) {
    participantVariation += std::pow(sum.outcomeSum - mean * static_cast<double>(sum.count), 2);
  }
  participantVariation *=
      static_cast<double>(participantCount()) / static_cast<double>(participantCount() - 1);
  const double swipeVariation = sumOfSquares_ - count * mean * mean;
  return participantVariation > swipeVariation ? count * swipeVariation / participantVariation
                                               : count;
}

Estimate ClusteredMean::estimateProportion() const {
  if (swipeCount() == 0) return {0, 0, 1};
  return computeWilsonInterval(total_.mean(), computeEffectiveSampleSize());
}

Estimate ClusteredMean::estimateDifference() const {
  if (swipeCount() == 0) return {0, -1, 1};
  const double mean = total_.mean();
  const double variance = sumOfSquares_ / static_cast<double>(swipeCount()) - mean * mean;
  const double margin = kZScore * std::sqrt(std::max(variance, 0.0) / computeEffectiveSampleSize());
  return {mean, std::max(mean - margin, -1.0), std::min(mean + margin, 1.0)};
}

std::optional<double> ClusteredMean::computeBottomDecileMean() const {
  std::vector<double> participantMeans;
  for (const auto& [participantId, sum] : sumsByParticipant_) {
    if (sum.count >= kMinRankedSwipeCount) participantMeans.push_back(sum.mean());
  }
  std::ranges::sort(participantMeans);
  participantMeans.resize(participantMeans.size() / 10);
  if (participantMeans.empty()) return std::nullopt;
  return std::accumulate(participantMeans.begin(), participantMeans.end(), 0.0) /
         static_cast<double>(participantMeans.size());
}

}  // namespace anyswipe
