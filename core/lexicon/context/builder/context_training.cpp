#include "core/lexicon/context/builder/context_training.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/lexicon/context/builder/cached_unicode.h"
#include "core/lexicon/context/builder/context_writer.h"
#include "core/lexicon/context/builder/table_training.h"
#include "core/lexicon/context/builder/word_clustering.h"

namespace anyswipe {
namespace {

/// The byte budget allows one word of the vocabulary for this many bytes.
constexpr std::size_t kBudgetBytesPerWord = 30;

/// Each table corrects the ones before it, so general tables come first.
std::vector<TableConfig> listTableConfigs() {
  constexpr ContextSlot kWord1{.index = 0};
  constexpr ContextSlot kWord2{.index = 1};
  constexpr ContextSlot kClass1{.index = 0, .isClass = true};
  constexpr ContextSlot kClass2{.index = 1, .isClass = true};
  constexpr ContextSlot kClass3{.index = 2, .isClass = true};
  constexpr auto kClasses = true;
  constexpr auto kWords = false;
  // The penalties and gains were tuned on held-out lines of the training text.
  constexpr WeightPenalty kClassPenalty{.l1 = 1, .l2 = 1};
  constexpr WeightPenalty kWordPenalty{.l1 = 0.35F, .l2 = 0.2F};
  return {
      {{kClass1}, kClasses, {.l1 = 0.2F, .l2 = 0.5F}, 0.2F, 0.15},
      {{kClass2}, kClasses, kClassPenalty, 0.5F, 0.07},
      {{kClass3}, kClasses, kClassPenalty, 0.5F, 0.05},
      {{kClass1, kClass2}, kClasses, kClassPenalty, 0.5F, 0.2},
      {{kWord1}, kClasses, kClassPenalty, 0.5F, 0.1},
      {{kClass1}, kWords, kWordPenalty, 0.5F, 0.22},
      {{kWord1}, kWords, kWordPenalty, 0.5F, 0.6},
      {{kWord1, kWord2}, kWords, kWordPenalty, 0.5F, 1},
  };
}

/// More text can estimate more classes.
std::uint32_t chooseClassCount(std::size_t sampleCount) {
  return static_cast<std::uint32_t>(
      std::clamp(2.0 * std::cbrt(static_cast<double>(sampleCount)), 2.0, 512.0));
}

/// Every word gets a positive probability.
std::vector<double> estimateWordProbabilities(std::span<const ContextSample> samples,
                                              std::size_t wordCount) {
  std::vector<double> probabilities(wordCount, 1e-3);
  for (const ContextSample& sample : samples) probabilities[sample.target] += sample.weight;
  const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
  for (double& probability : probabilities) probability /= total;
  return probabilities;
}

std::vector<std::uint8_t> computeClassCosts(const WordClasses& classes,
                                            std::span<const double> wordProbabilities) {
  std::vector<double> probabilities(classes.count);
  for (std::size_t word = 0; word < wordProbabilities.size(); ++word) {
    probabilities[classes.byWord[word]] += wordProbabilities[word];
  }
  std::vector<std::uint8_t> costs(classes.count);
  std::ranges::transform(probabilities, costs.begin(), quantizeCost);
  return costs;
}

std::vector<std::uint8_t> listPredictionCosts(const ModelVocabulary& vocabulary,
                                              std::span<const std::string> unpredictableWords) {
  std::vector<std::uint8_t> costs = vocabulary.costs;
  for (std::size_t word = 0; word < costs.size(); ++word) {
    if (vocabulary.patterns[word] == word) costs[word] = kUnpredictableWord;
  }
  for (const std::string& spelling : unpredictableWords) {
    costs[vocabulary.words.findTarget(spelling)] = kUnpredictableWord;
  }
  return costs;
}

}  // namespace

std::string trainContextModel(const TextCorpus& corpus, const Unicode& unicode,
                              const ContextTrainingOptions& options,
                              const BuildProgressCallback& onProgress) {
  const ModelVocabulary vocabulary = selectModelVocabulary(
      corpus, options.maxCompressedBytes / kBudgetBytesPerWord, CachedUnicode(unicode));
  std::vector<ContextSample> samples = collectContextSamples(corpus, vocabulary);
  ContextParameters model;
  model.vocabulary = vocabulary.words;
  model.wordCosts = listPredictionCosts(vocabulary, options.unpredictableWords);
  model.classes = clusterWords(samples, vocabulary.patterns, chooseClassCount(samples.size()),
                               scaleProgress(onProgress, 0.1F, 0.4F));

  // The model is queried only when a word follows, so it need not predict punctuation.
  std::erase_if(samples, [](const ContextSample& sample) {
    return sample.target < ContextVocabulary::kUnknown;
  });
  const std::vector<double> wordProbabilities =
      estimateWordProbabilities(samples, vocabulary.words.size());
  model.classCosts = computeClassCosts(model.classes, wordProbabilities);

  std::vector<float> wordPriorities;
  wordPriorities.reserve(vocabulary.isAmbiguous.size());
  for (const bool isAmbiguous : vocabulary.isAmbiguous) {
    wordPriorities.push_back(isAmbiguous ? options.ambiguousWordPriority : 1);
  }

  double remainingBytes = static_cast<double>(options.maxCompressedBytes) -
                          estimateCompressedSize(encodeContextWords(model, vocabulary.letterCases));
  const std::vector<TableConfig> configs = listTableConfigs();
  const BuildProgressCallback onTableProgress = scaleProgress(onProgress, 0.4F, 1);
  for (const TableConfig& config : configs) {
    model.tables.push_back(trainContextTable(config, config.budgetFraction * remainingBytes, model,
                                             wordProbabilities, wordPriorities, samples));
    remainingBytes -= estimateCompressedSize(encodeContextTable(model.tables.back()));
    onTableProgress(static_cast<float>(model.tables.size()) / static_cast<float>(configs.size()));
  }
  return writeContextFile(model, vocabulary.letterCases);
}

}  // namespace anyswipe
