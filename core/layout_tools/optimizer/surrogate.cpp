#include "core/layout_tools/optimizer/surrogate.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/layout_tools/optimizer/confusion_weights.h"
#include "core/simulation/user_model.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxTripleCount = 3000;
constexpr int kSwapsPerKey = 4000;
constexpr int kMaxSwapCount = 160'000;
// With equal weights, one percentage point of error costs as much as 3% more swipe time, or as
// moving a third of the letters by kMaxDisplacementPitches or more.
constexpr float kSwipeTimeCostScale = 0.33F;
constexpr float kDisplacementCostScale = 0.03F;
constexpr float kMaxDisplacementPitches = 3;

/// Falls from 1 at distance 0 to 0.5 at `halfDistance`, with a heavy tail.
float computeFalloff(float distance, float halfDistance) {
  const float squaredRatio = distance * distance / (halfDistance * halfDistance);
  return 1 / (1 + squaredRatio * squaredRatio);
}

std::vector<int> invertPermutation(std::span<const int> permutation) {
  std::vector<int> inverted(permutation.size());
  for (int i = 0; i < std::ssize(permutation); ++i) inverted[permutation[i]] = i;
  return inverted;
}

/// Returns the keys that are not pinned and whose letter is unique. The confusion weights assume
/// one key per letter, so the keys of a repeated letter cannot move.
std::vector<int> findMovableKeys(const Layout& layout, std::span<const int> pinnedKeys) {
  std::vector<int> movableKeys;
  for (int key = 0; key < std::ssize(layout.keys()); ++key) {
    const auto sharesLabel = [&](const Key& other) {
      return other.letters[0] == layout.keys()[key].letters[0];
    };
    if (!std::ranges::contains(pinnedKeys, key) &&
        std::ranges::count_if(layout.keys(), sharesLabel) == 1) {
      movableKeys.push_back(key);
    }
  }
  if (movableKeys.size() < 2) throw Error("fewer than two keys are free to move: unpin some");
  return movableKeys;
}

}  // namespace

Surrogate::Surrogate(const Layout& initialLayout, const WordSampler& wordSampler,
                     const OptimizerOptions& options, const Unicode& unicode)
    : keyCount_(initialLayout.keys().size()),
      movableKeys_(findMovableKeys(initialLayout, options.pinnedKeys)),
      accuracyWeight_(options.accuracyWeight),
      speedWeight_(options.speedWeight * kSwipeTimeCostScale),
      similarityWeight_(options.similarityWeight * kDisplacementCostScale) {
  for (SquareMatrix* matrix :
       {&pairWeights_, &bigramWeights_, &proximity_, &movementTime_, &displacement_}) {
    *matrix = {keyCount_, std::vector<float>(keyCount_ * keyCount_)};
  }
  computeLetterWeights(initialLayout, wordSampler, unicode);
  computeKeyTables(initialLayout);
}

void Surrogate::computeLetterWeights(const Layout& initialLayout, const WordSampler& wordSampler,
                                     const Unicode& unicode) {
  const ConfusionWeights weights = computeConfusionWeights(initialLayout, wordSampler, unicode);
  if (weights.bigrams.empty())
    throw Error("the layout can spell none of the language's common words");
  for (const auto& [letters, weight] : weights.pairs) {
    pairWeights_(letters[0], letters[1]) += weight;
    pairWeights_(letters[1], letters[0]) += weight;
  }
  for (const auto& [letters, weight] : weights.bigrams) {
    bigramWeights_(letters[0], letters[1]) += weight;
    bigramWeights_(letters[1], letters[0]) += weight;
  }
  for (const auto& [letters, weight] : weights.triples) {
    triples_.push_back({letters[0], letters[1], letters[2], weight});
  }
  std::ranges::stable_sort(triples_, std::greater(), &Triple::weight);
  triples_.resize(std::min(triples_.size(), kMaxTripleCount));
}

void Surrogate::computeKeyTables(const Layout& initialLayout) {
  const Vec2 errorScale = computeTouchErrorScale(initialLayout);
  std::vector<Vec2> centersInPitches;
  std::vector<Vec2> centersInErrorUnits;
  for (const Key& key : initialLayout.keys()) {
    centersInPitches.push_back(initialLayout.toPitches(key.rect.center));
    centersInErrorUnits.push_back(
        {centersInPitches.back().x / errorScale.x, centersInPitches.back().y / errorScale.y});
  }
  float initialSwipeTime = 0;
  passThroughRisk_.reserve(keyCount_ * keyCount_ * keyCount_);
  for (std::size_t a = 0; a < keyCount_; ++a) {
    for (std::size_t b = 0; b < keyCount_; ++b) {
      const float pitches = distance(centersInPitches[a], centersInPitches[b]);
      proximity_(a, b) =
          computeFalloff(distance(centersInErrorUnits[a], centersInErrorUnits[b]), 0.8F);
      movementTime_(a, b) = computeMovementTime(pitches);
      displacement_(a, b) = a == b ? 0
                                   : (1 + std::min(pitches / kMaxDisplacementPitches, 1.0F)) / 2 /
                                         static_cast<float>(keyCount_);
      initialSwipeTime += bigramWeights_(a, b) * movementTime_(a, b) / 2;
      for (const Vec2 to : centersInErrorUnits) {
        passThroughRisk_.push_back(
            0.5F *
            computeFalloff(distanceToSegment(centersInErrorUnits[b], centersInErrorUnits[a], to),
                           0.65F));
      }
    }
  }
  for (float& time : movementTime_.values) time /= initialSwipeTime;
}

double Surrogate::estimateErrorRate(const Placement& placement) const {
  const std::vector<int> keyByLetter = invertPermutation(placement);
  double errorRate = 0;
  for (const Triple& triple : triples_)
    errorRate += triple.weight * getPassThroughRisk(triple, keyByLetter);
  for (std::size_t a = 0; a < keyCount_; ++a) {
    for (std::size_t b = 0; b < a; ++b)
      errorRate += pairWeights_(placement[a], placement[b]) * proximity_(a, b);
  }
  return errorRate;
}

double Surrogate::computeCost(const Placement& placement, double errorRate) const {
  double total = accuracyWeight_ * errorRate;
  for (std::size_t a = 0; a < keyCount_; ++a) {
    total += similarityWeight_ * displacement_(placement[a], a);
    for (std::size_t b = 0; b < a; ++b)
      total += speedWeight_ * bigramWeights_(placement[a], placement[b]) * movementTime_(a, b);
  }
  return total;
}

class Surrogate::Annealer {
 public:
  Annealer(const Surrogate& surrogate, std::uint64_t seed)
      : surrogate_(surrogate),
        random_(seed),
        pairWeight_(surrogate.accuracyWeight_ * random_.logNormal(0.25F)),
        tripleWeight_(surrogate.accuracyWeight_ * random_.logNormal(0.25F)),
        keyByLetter_(surrogate.keyCount_),
        triplesByLetter_(surrogate.keyCount_) {
    std::iota(keyByLetter_.begin(), keyByLetter_.end(), 0);
    for (const Triple& triple : surrogate.triples_) {
      triplesByLetter_[triple.from].push_back(triple);
      triplesByLetter_[triple.via].push_back(triple);
      if (triple.to != triple.from) triplesByLetter_[triple.to].push_back(triple);
    }
  }

  Placement run() {
    const int swapCount =
        std::min(kSwapsPerKey * static_cast<int>(surrogate_.movableKeys_.size()), kMaxSwapCount);
    // The temperature starts where a swap of average cost is often accepted, and decays
    // exponentially until almost none is.
    float meanCostChange = 0;
    constexpr int kProbeCount = 100;
    for (int i = 0; i < kProbeCount; ++i) meanCostChange += std::abs(trySwap(1e9F)) / kProbeCount;
    for (int i = 0; i < swapCount; ++i) {
      const float progress = static_cast<float>(i) / static_cast<float>(swapCount);
      trySwap(-0.4F * meanCostChange * std::pow(0.01F, progress) * std::log(1 - random_.uniform()));
    }
    return invertPermutation(keyByLetter_);
  }

 private:
  /// Swaps two random letters, and reverts the swap unless it raises the cost by less than
  /// `threshold`. Returns the change in cost in either case.
  float trySwap(float threshold) {
    const std::vector<int>& movableKeys = surrogate_.movableKeys_;
    const std::size_t first = random_.uniformIndex(movableKeys.size());
    const int a = movableKeys[first];
    const int b = movableKeys[(first + 1 + random_.uniformIndex(movableKeys.size() - 1)) %
                              movableKeys.size()];
    const float costBefore = computeLetterCost(a, b) + computeLetterCost(b, a, true);
    std::swap(keyByLetter_[a], keyByLetter_[b]);
    const float costChange = computeLetterCost(a, b) + computeLetterCost(b, a, true) - costBefore;
    if (costChange >= threshold) std::swap(keyByLetter_[a], keyByLetter_[b]);
    return costChange;
  }

  /// Sums the cost terms that involve `letter`. If `skipsShared` is true, omits the triples that
  /// also involve `swappedLetter`, which the caller has already counted.
  [[nodiscard]] float computeLetterCost(int letter, int swappedLetter,
                                        bool skipsShared = false) const {
    const std::size_t key = keyByLetter_[letter];
    float tripleCost = 0;
    for (const Triple& triple : triplesByLetter_[letter]) {
      const bool isShared =
          triple.from == swappedLetter || triple.via == swappedLetter || triple.to == swappedLetter;
      tripleCost += (skipsShared && isShared ? 0 : triple.weight) *
                    surrogate_.getPassThroughRisk(triple, keyByLetter_);
    }
    // The term for `letter` and `swappedLetter` together is symmetric, so a swap does not change
    // it.
    float pairCost = 0;
    float timeCost = 0;
    for (std::size_t other = 0; other < keyByLetter_.size(); ++other) {
      pairCost +=
          surrogate_.pairWeights_(letter, other) * surrogate_.proximity_(key, keyByLetter_[other]);
      timeCost += surrogate_.bigramWeights_(letter, other) *
                  surrogate_.movementTime_(key, keyByLetter_[other]);
    }
    return tripleWeight_ * tripleCost + pairWeight_ * pairCost +
           surrogate_.speedWeight_ * timeCost +
           surrogate_.similarityWeight_ * surrogate_.displacement_(letter, key);
  }

  const Surrogate& surrogate_;
  Random random_;
  float pairWeight_;
  float tripleWeight_;
  std::vector<int> keyByLetter_;
  std::vector<std::vector<Triple>> triplesByLetter_;
};

Surrogate::Placement Surrogate::anneal(std::uint64_t seed) const {
  return Annealer(*this, seed).run();
}

}  // namespace anyswipe
