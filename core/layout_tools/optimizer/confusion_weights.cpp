#include "core/layout_tools/optimizer/confusion_weights.h"

#include <unordered_map>
#include <utility>

namespace anyswipe {
namespace {

constexpr std::size_t kMaxAnalyzedWordCount = 40'000;
/// Matches any one letter.
constexpr char16_t kWildcardKey = 0xFFFF;
/// Risk multipliers by position: a swipe starts more precisely than it ends.
constexpr float kFirstLetterRisk = 0.6F;
constexpr float kLastLetterRisk = 1.2F;

struct WeightedPath {
  std::u16string keys;
  float probability = 0;
};

/// Estimates the fraction of swipes that are misread if two words with probabilities `a` and `b`
/// are confusable. The rarer word is the one misread, more often as the ratio of the two grows.
float computeConfusionRisk(float a, float b) {
  return std::min(a, b) * std::pow(std::max(a, b) / std::min(a, b), 0.15F);
}

std::vector<WeightedPath> collectFrequentPaths(const Layout& layout, const WordSampler& wordSampler,
                                               const Unicode& unicode) {
  std::map<std::u16string, float> probabilityByPath;
  for (const WordId word : wordSampler.getMostFrequentWords(kMaxAnalyzedWordCount)) {
    std::u16string keys;
    for (const Waypoint& waypoint :
         computeWordKeyPath(wordSampler.lexicon()->foldedSpelling(word), layout, unicode)
             .value_or(KeyPath())) {
      keys += static_cast<char16_t>(waypoint.keyIndex);
    }
    if (keys.size() > 1)
      probabilityByPath[keys] += static_cast<float>(wordSampler.getProbability(word));
  }
  std::vector<WeightedPath> paths;
  paths.reserve(probabilityByPath.size());
  for (const auto& [keys, probability] : probabilityByPath) paths.push_back({keys, probability});
  return paths;
}

}  // namespace

ConfusionWeights computeConfusionWeights(const Layout& layout, const WordSampler& wordSampler,
                                         const Unicode& unicode) {
  const std::vector<WeightedPath> paths = collectFrequentPaths(layout, wordSampler, unicode);
  std::unordered_map<std::u16string_view, float> probabilityByPath;
  for (const auto& [keys, probability] : paths) probabilityByPath.emplace(keys, probability);

  ConfusionWeights weights;
  std::unordered_map<std::u16string, std::vector<std::pair<char16_t, float>>> lettersByPattern;
  for (const auto& [keys, probability] : paths) {
    const std::size_t last = keys.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
      const float positionRisk = i == 0 ? kFirstLetterRisk : i == last ? kLastLetterRisk : 1;
      if (i > 0) weights.bigrams[keys.substr(i - 1, 2)] += probability;

      std::u16string edited = keys;
      edited[i] = kWildcardKey;
      auto& others = lettersByPattern[edited];
      for (const auto& [letter, otherProbability] : others) {
        weights.pairs[{keys[i], letter}] +=
            positionRisk * computeConfusionRisk(probability, otherProbability);
      }
      others.emplace_back(keys[i], probability);

      const bool isInterior = i > 0 && i < last;
      edited.erase(i, isInterior && keys[i - 1] == keys[i + 1] ? 2 : 1);
      if (const auto shorter = probabilityByPath.find(edited); shorter != probabilityByPath.end()) {
        const float weight = computeConfusionRisk(probability, shorter->second);
        if (isInterior) weights.triples[keys.substr(i - 1, 3)] += weight;
        if (!isInterior)
          weights.pairs[keys.substr(i == 0 ? 0 : i - 1, 2)] += positionRisk * weight / 2;
      }

      if (i == last || keys[i] > keys[i + 1]) continue;
      edited = keys;
      std::swap(edited[i], edited[i + 1]);
      if (const auto transposed = probabilityByPath.find(edited);
          transposed != probabilityByPath.end()) {
        weights.pairs[keys.substr(i, 2)] +=
            computeConfusionRisk(probability, transposed->second) / 2;
      }
    }
  }
  return weights;
}

}  // namespace anyswipe
