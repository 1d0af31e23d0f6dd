#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/corpus/evaluation/clustered_mean.h"

namespace anyswipe {

/// The top-k accuracy of one decoder on one set of swipes.
struct Accuracy {
  /// In `top1ByLength`, words of this many letters or more share one bucket.
  static constexpr std::size_t kMaxLengthBucket = 10;
  /// The number of candidates to request from the decoder.
  static constexpr std::size_t kCandidateCount = 10;

  ClusteredMean top1;
  ClusteredMean top3;
  ClusteredMean top10;
  std::map<std::size_t, ClusteredMean> top1ByLength;

  /// `targetRank` is the zero-based index of the target among the candidates, or nullopt if absent.
  void add(const std::string& participantId, std::size_t letterCount,
           std::optional<std::size_t> targetRank);
  /// Adds all swipes of `other`.
  void merge(Accuracy other);
};

}  // namespace anyswipe
