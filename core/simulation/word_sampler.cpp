#include "core/simulation/word_sampler.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr double kStepsPerDecade = 27.7;
constexpr std::size_t kFrequencyLevelCount = 256;

double toSamplingWeight(std::size_t frequency) {
  return std::pow(10, static_cast<double>(frequency) / kStepsPerDecade);
}

bool isOneLetter(std::string_view spelling) {
  return std::ranges::count_if(spelling, [](char byte) { return (byte & 0xC0) != 0x80; }) < 2;
}

}  // namespace

WordSampler::WordSampler(std::shared_ptr<const Lexicon> lexicon) : lexicon_(std::move(lexicon)) {
  std::array<std::vector<WordId>, kFrequencyLevelCount> byFrequency;
  for (WordId word = 0; word < lexicon_->size(); ++word) {
    if (lexicon_->profanity(word) == ProfanityLevel::kNone &&
        !isOneLetter(lexicon_->spelling(word))) {
      byFrequency[lexicon_->frequency(word)].push_back(word);
    }
  }
  double total = 0;
  for (std::size_t frequency = kFrequencyLevelCount; frequency-- > 0;) {
    const double weight = toSamplingWeight(frequency);
    for (const WordId word : byFrequency[frequency]) {
      words_.push_back(word);
      cumulativeWeights_.push_back(total += weight);
    }
  }
  if (words_.empty()) throw Error("the lexicon has no word of two letters or more to swipe");
}

double WordSampler::getProbability(WordId word) const {
  return toSamplingWeight(lexicon_->frequency(word)) / cumulativeWeights_.back();
}

WordId WordSampler::getWordAtQuantile(double quantile) const {
  const auto found =
      std::ranges::upper_bound(cumulativeWeights_, quantile * cumulativeWeights_.back());
  return words_[std::min<std::size_t>(found - cumulativeWeights_.begin(), words_.size() - 1)];
}

std::span<const WordId> WordSampler::getMostFrequentWords(std::size_t count) const {
  return std::span(words_).first(std::min(count, words_.size()));
}

}  // namespace anyswipe
