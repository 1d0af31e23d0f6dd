#include "core/corpus/evaluation/accuracy.h"

#include <algorithm>
#include <utility>

namespace anyswipe {

void Accuracy::add(const std::string& participantId, std::size_t letterCount,
                   std::optional<std::size_t> targetRank) {
  const auto isInTop = [&](std::size_t count) { return targetRank && *targetRank < count ? 1 : 0; };
  top1.add(participantId, isInTop(1));
  top3.add(participantId, isInTop(3));
  top10.add(participantId, isInTop(kCandidateCount));
  top1ByLength[std::min(letterCount, kMaxLengthBucket)].add(participantId, isInTop(1));
}

void Accuracy::merge(Accuracy other) {
  top1.merge(std::move(other.top1));
  top3.merge(std::move(other.top3));
  top10.merge(std::move(other.top10));
  for (auto& [letterCount, results] : other.top1ByLength)
    top1ByLength[letterCount].merge(std::move(results));
}

}  // namespace anyswipe
