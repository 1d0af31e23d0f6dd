#pragma once

#include <map>
#include <optional>
#include <string>

namespace anyswipe {

/// A mean and its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// Returns the Wilson score interval of a proportion. `sampleSize` must be positive.
Estimate computeWilsonInterval(double proportion, double sampleSize);

/// The mean of a per-swipe outcome, with confidence intervals clustered by participant. One
/// participant's swipes are correlated, so with at least kMinClusterCount participants, the
/// participants are the independent samples rather than the swipes.
class ClusteredMean {
 public:
  static constexpr std::size_t kMinClusterCount = 20;
  /// A participant with fewer swipes has too noisy a mean for computeBottomDecileMean.
  static constexpr std::size_t kMinRankedSwipeCount = 10;

  struct Sum {
    std::size_t count = 0;
    double outcomeSum = 0;

    [[nodiscard]] double mean() const { return outcomeSum / static_cast<double>(count); }
  };

  void add(const std::string& participantId, int outcome);
  /// Adds all outcomes of `other`. Equal IDs are the same participant.
  void merge(ClusteredMean other);

  [[nodiscard]] std::size_t swipeCount() const { return total_.count; }
  [[nodiscard]] std::size_t participantCount() const { return sumsByParticipant_.size(); }
  [[nodiscard]] const std::map<std::string, Sum>& sumsByParticipant() const {
    return sumsByParticipant_;
  }

  /// For outcomes of 0 or 1. Uses the Wilson score interval with the effective sample size.
  [[nodiscard]] Estimate estimateProportion() const;
  /// For outcomes of -1, 0 or 1, each the paired difference of two runs on the same swipe.
  [[nodiscard]] Estimate estimateDifference() const;
  /// Returns the average of the lowest 10% of participant means, or nullopt if fewer than ten
  /// participants have kMinRankedSwipeCount swipes.
  [[nodiscard]] std::optional<double> computeBottomDecileMean() const;

 private:
  /// Returns the number of independent swipes that would give the mean the same variance.
  [[nodiscard]] double computeEffectiveSampleSize() const;

  std::map<std::string, Sum> sumsByParticipant_;
  Sum total_;
  double sumOfSquares_ = 0;
};

}  // namespace anyswipe
