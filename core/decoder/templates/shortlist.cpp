#include "core/decoder/templates/shortlist.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "core/decoder/gesture/resample.h"

namespace anyswipe {
namespace {

constexpr std::size_t kSampleCount = 64;
constexpr std::size_t kBeamWidth = 800;
constexpr std::size_t kShortlistSize = 400;

// Costs are 16-bit integers, so that the compiler vectorizes eight samples at once. One unit of
// cost equals one unit of word frequency.
using Cost = std::int16_t;
constexpr float kCostPerSquarePitch = 90;
constexpr float kMaxLetterCost = 2000;
constexpr float kLengthCostWeight = 5000;
constexpr float kLengthSmoothing = 6;
/// A prefix with a higher cost is pruned, well before a Cost can overflow.
constexpr int kMaxPrefixCost = 20'000;

/// One cost for each sample of the resampled swipe.
using SampleCosts = std::array<Cost, kSampleCount>;

/// The swipe's distance from one key.
struct KeyProximity {
  SampleCosts distanceCosts{};
  /// The key's template vertex: its center or, for an oversized key, its point nearest to the
  /// swipe.
  Vec2 vertex;
};

/// A trie prefix with one key chosen for each letter. `parent` is an index into `retained_`.
struct Prefix {
  NodeId node = Trie::kRoot;
  std::uint32_t parent = 0;
  std::uint16_t key = 0;
  /// The length of the prefix's template, in key pitches.
  float length = 0;
  /// Lower is better.
  int totalCost = 0;
};

std::vector<KeyProximity> measureKeyProximities(const Stroke& stroke,
                                                std::span<const KeyTarget> targets) {
  std::array<Sample, kSampleCount> samples;
  resampleStroke(stroke, kByLength, samples);
  std::vector<KeyProximity> proximities;
  for (const KeyTarget& target : targets) {
    KeyProximity& proximity = proximities.emplace_back();
    for (std::size_t i = 0; i < kSampleCount; ++i) {
      const Vec2 offset = samples[i].position - target.findNearestPoint(samples[i].position);
      proximity.distanceCosts[i] =
          static_cast<Cost>(std::min(kMaxLetterCost, kCostPerSquarePitch * dot(offset, offset)));
    }
    const auto nearestIndex =
        std::ranges::min_element(proximity.distanceCosts) - proximity.distanceCosts.begin();
    proximity.vertex =
        target.findNearestPoint(samples[static_cast<std::size_t>(nearestIndex)].position);
  }
  return proximities;
}

Cost computeMinSum(const SampleCosts& a, const SampleCosts& b) {
  Cost minCost = std::numeric_limits<Cost>::max();
  for (std::size_t i = 0; i < kSampleCount; ++i) {
    minCost = std::min(minCost, static_cast<Cost>(a[i] + b[i]));
  }
  return minCost;
}

void pruneToBest(std::vector<Prefix>& prefixes, std::size_t count) {
  if (prefixes.size() <= count) return;
  const auto cutoff = prefixes.begin() + static_cast<std::ptrdiff_t>(count);
  // Use a total order, so that the result is the same with every standard library.
  std::ranges::nth_element(prefixes, cutoff, {}, [](const Prefix& prefix) {
    return std::tuple(prefix.totalCost, prefix.node, prefix.key);
  });
  prefixes.erase(cutoff, prefixes.end());
}

/// Beam search over the trie, one letter per level, for templates whose keys the swipe passes in
/// order.
class TemplateSearch {
 public:
  TemplateSearch(const Stroke& stroke, const Trie& trie, const KeyMap& keys)
      : trie_(trie),
        keys_(keys),
        proximities_(measureKeyProximities(stroke, keys.targets())),
        swipeLength_(measureStroke(stroke, kByLength)) {}

  std::vector<Template> run() {
    for (std::size_t levelStart = 0; levelStart < retained_.size();) {
      const std::size_t levelEnd = retained_.size();
      children_.clear();
      for (std::size_t i = levelStart; i < levelEnd; ++i)
        extendPrefix(static_cast<std::uint32_t>(i));
      pruneToBest(children_, kBeamWidth);
      for (const Prefix& child : children_) retainPrefix(child);
      levelStart = levelEnd;
    }
    pruneToBest(completeWords_, kShortlistSize);
    std::vector<Template> templates;
    templates.reserve(completeWords_.size());
    for (const Prefix& word : completeWords_)
      templates.push_back({word.node, collectVertices(word)});
    return templates;
  }

 private:
  void extendPrefix(std::uint32_t parent) {
    const SampleCosts& parentCosts = costs_[parent];
    const NodeId parentNode = retained_[parent].node;
    for (NodeId node = trie_.childrenBegin(parentNode); node < trie_.childrenEnd(parentNode);
         ++node) {
      for (const KeyMap::WeightedKey choice : keys_.getKeys(trie_.node(node).symbol)) {
        const SampleCosts& distanceCosts = proximities_[choice.keyIndex].distanceCosts;
        const int cost =
            parent == 0 ? distanceCosts.front() : computeMinSum(parentCosts, distanceCosts);
        if (cost > kMaxPrefixCost) continue;
        const int frequency = trie_.node(node).maxFrequency;
        const float length = computeExtendedLength(retained_[parent], choice.keyIndex);
        const int excessLengthCost = computeLengthCost(std::max(length, swipeLength_));
        children_.push_back(
            {node, parent, choice.keyIndex, length, cost + excessLengthCost - frequency});
        if (trie_.words(node).empty()) continue;
        const int wordCost = (parent == 0 ? cost : parentCosts.back()) + distanceCosts.back();
        completeWords_.push_back({node, parent, choice.keyIndex, length,
                                  wordCost + computeLengthCost(length) - frequency});
      }
    }
  }

  [[nodiscard]] float computeExtendedLength(const Prefix& prefix, std::uint16_t key) const {
    if (prefix.node == Trie::kRoot) return 0;
    return prefix.length + distance(proximities_[prefix.key].vertex, proximities_[key].vertex);
  }

  /// Penalizes a template `length` that differs from the swipe's. Without this, short frequent
  /// words whose keys lie on the path would displace the other words.
  [[nodiscard]] int computeLengthCost(float length) const {
    const float relativeDifference =
        (length - swipeLength_) / (length + swipeLength_ + kLengthSmoothing);
    return static_cast<int>(kLengthCostWeight * relativeDifference * relativeDifference);
  }

  void retainPrefix(const Prefix& prefix) {
    const SampleCosts& distanceCosts = proximities_[prefix.key].distanceCosts;
    SampleCosts costs;
    if (prefix.parent == 0) {
      costs.fill(distanceCosts.front());
    } else {
      int minCost = kMaxPrefixCost;
      for (std::size_t i = 0; i < kSampleCount; ++i) {
        minCost = std::min(minCost, costs_[prefix.parent][i] + distanceCosts[i]);
        costs[i] = static_cast<Cost>(minCost);
      }
    }
    retained_.push_back(prefix);
    costs_.push_back(costs);
  }

  [[nodiscard]] Stroke collectVertices(Prefix prefix) const {
    Stroke vertices;
    for (; prefix.node != Trie::kRoot; prefix = retained_[prefix.parent]) {
      vertices.push_back({proximities_[prefix.key].vertex, 0});
    }
    std::ranges::reverse(vertices);
    return vertices;
  }

  const Trie& trie_;
  const KeyMap& keys_;
  std::vector<KeyProximity> proximities_;
  float swipeLength_;
  /// The prefixes retained at every level, starting with the root.
  std::vector<Prefix> retained_{Prefix{}};
  /// For each retained prefix and each sample, the minimum cost of passing the prefix's keys in
  /// order up to that sample.
  std::vector<SampleCosts> costs_{SampleCosts{}};
  std::vector<Prefix> children_;
  std::vector<Prefix> completeWords_;
};

}  // namespace

std::vector<Template> shortlistTemplates(const Stroke& stroke, const Trie& trie,
                                         const KeyMap& keys) {
  return TemplateSearch(stroke, trie, keys).run();
}

}  // namespace anyswipe
