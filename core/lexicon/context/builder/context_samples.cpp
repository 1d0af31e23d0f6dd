#include "core/lexicon/context/builder/context_samples.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace anyswipe {
namespace {

/// Typists often omit commas, so one sentence in this many is counted without them.
constexpr std::size_t kCommaOmissionPeriod = 4;
/// A sample that occurs n times counts as n^kRepetitionExponent. Repeats of a whole window are
/// mostly templates and quotations, which are no independent evidence.
constexpr float kRepetitionExponent = 0.6F;

/// A stable counting sort. `getDigit` returns a ContextWord or a class.
void sortByDigit(std::vector<ContextSample>& samples, std::vector<ContextSample>& buffer,
                 const auto& getDigit) {
  std::vector<std::uint32_t> offsets(ContextVocabulary::kMaxSize + 1);
  for (const ContextSample& sample : samples) ++offsets[getDigit(sample)];
  std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
  buffer.resize(samples.size());
  for (const ContextSample& sample : samples) buffer[offsets[getDigit(sample)]++] = sample;
  samples.swap(buffer);
}

void mergeRepeatedSamples(std::vector<ContextSample>& samples) {
  std::size_t distinctCount = 0;
  for (std::size_t start = 0, end = 0; start < samples.size(); start = end) {
    ContextSample merged = samples[start];
    for (end = start + 1; end < samples.size() && samples[end].window == merged.window &&
                          samples[end].target == merged.target;
         ++end) {
      merged.weight += samples[end].weight;
    }
    merged.weight *= std::pow(static_cast<float>(end - start), kRepetitionExponent - 1);
    samples[distinctCount++] = merged;
  }
  samples.resize(distinctCount);
}

}  // namespace

void sortContextSamples(std::vector<ContextSample>& samples, std::span<const ContextSlot> slots,
                        const WordClasses& classes) {
  std::vector<ContextSample> buffer;
  for (const ContextSlot slot : std::views::reverse(slots)) {
    sortByDigit(samples, buffer, [&](const ContextSample& sample) {
      const ContextWord word = sample.window[slot.index];
      return slot.isClass ? classes.byWord[word] : word;
    });
  }
}

std::vector<ContextSample> collectContextSamples(const TextCorpus& corpus,
                                                 const ModelVocabulary& vocabulary) {
  std::vector<ContextSample> samples;
  samples.reserve(corpus.tokens.size());
  ContextWindow window{};
  std::size_t sentenceCount = 1;
  for (std::size_t index = 1; index < corpus.tokens.size(); ++index) {
    const std::uint32_t token = corpus.tokens[index];
    if (token == TextCorpus::kComma && sentenceCount % kCommaOmissionPeriod == 0) continue;
    samples.push_back({window, vocabulary.targets[token], corpus.weights[index]});
    std::shift_right(window.begin(), window.end(), 1);
    window[0] = vocabulary.historyWords[token];
    if (token == TextCorpus::kSentenceBoundary) {
      window.fill(ContextVocabulary::kSentenceStart);
      ++sentenceCount;
    }
  }
  std::vector<ContextSample> buffer;
  sortByDigit(samples, buffer, [](const ContextSample& sample) { return sample.target; });
  for (std::size_t index = kContextLength; index-- > 0;) {
    sortByDigit(samples, buffer, [=](const ContextSample& sample) { return sample.window[index]; });
  }
  mergeRepeatedSamples(samples);
  return samples;
}

}  // namespace anyswipe
