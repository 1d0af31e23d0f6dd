#include "core/decoder/vocabulary/language_weights.h"

#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/text/letters.h"
#include "core/text/running_text.h"

namespace anyswipe {
namespace {

/// The probability of the primary language when there is no text.
constexpr float kPrimaryProbability = 0.85F;
/// The probability that a word's language is independent of the previous word's.
constexpr float kSwitchProbability = 0.12F;
/// Earlier words have almost no effect, because each step mixes in the initial probabilities.
constexpr std::size_t kMaxEvidenceWordCount = 6;
constexpr std::size_t kMaxEvidenceBytes = 160;
/// Lower frequencies are raised to this value, so that a name or a typo is no evidence.
constexpr std::uint8_t kMinEvidenceFrequency = 70;

/// Returns the frequency of `word` in `lexicon`, ignoring its case.
std::uint8_t findFrequency(std::string_view word, const Lexicon& lexicon, const Unicode& unicode) {
  const std::span<const WordId> words =
      lexicon.findWordsByPath(foldText(word, unicode, lexicon.metadata().language));
  return words.empty() ? 0 : lexicon.frequency(words.front());
}

}  // namespace

std::vector<float> computeLanguageLogWeights(std::span<const Lexicon* const> languages,
                                             std::string_view textBeforeCaret,
                                             const Unicode& unicode) {
  if (languages.size() == 1) return {0};
  std::vector<float> initial(languages.size(),
                             (1 - kPrimaryProbability) / static_cast<float>(languages.size() - 1));
  initial.front() = kPrimaryProbability;

  // The tail may start inside a UTF-8 sequence.
  const std::string tail = utf8::replace_invalid(textBeforeCaret.substr(
      textBeforeCaret.size() - std::min(textBeforeCaret.size(), kMaxEvidenceBytes)));
  std::vector<std::string_view> words;
  TextTokenizer tokenizer(tail);
  while (const std::optional<TextToken> token = tokenizer.readToken()) {
    if (token->kind == TextToken::Kind::kWord) words.push_back(token->text);
  }
  std::vector<float> probabilities = initial;
  for (const std::string_view word :
       std::span(words).last(std::min(words.size(), kMaxEvidenceWordCount))) {
    for (std::size_t i = 0; i < languages.size(); ++i) {
      const std::uint8_t frequency =
          std::max(findFrequency(word, *languages[i], unicode), kMinEvidenceFrequency);
      probabilities[i] *= std::exp(kNatsPerFrequencyUnit * static_cast<float>(frequency));
    }
    const float total = std::reduce(probabilities.begin(), probabilities.end());
    for (std::size_t i = 0; i < languages.size(); ++i)
      probabilities[i] = std::lerp(probabilities[i] / total, initial[i], kSwitchProbability);
  }
  const float maxProbability = std::ranges::max(probabilities);
  for (float& probability : probabilities) probability = std::log(probability / maxProbability);
  return probabilities;
}

}  // namespace anyswipe
