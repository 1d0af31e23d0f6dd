#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/simulation/word_sampler.h"

namespace anyswipe {

/// Samples `count` distinct frequent words that `layout` can spell, or fewer if it can spell too
/// few.
std::vector<std::string> sampleWords(const WordSampler& wordSampler, const Layout& layout,
                                     std::size_t count, std::uint64_t seed, const Unicode& unicode);

/// A word is defined as five characters, including spaces.
inline double computeWordsPerMinute(double characterCount, double durationMs) {
  return characterCount / 5 / (durationMs / 60'000);
}

/// A skipped word is kIncorrect. kPending words come after the last one that was typed.
enum class WordState : std::uint8_t { kCorrect, kIncorrect, kPending };

struct TypingResult {
  /// Counts only correctly typed words.
  double wordsPerMinute = 0;
  /// The edit distance in words, divided by the prompt's word count and capped at 1.
  double errorRate = 0;
  /// One entry per word of the prompt.
  std::vector<WordState> wordStates = {};
};

/// Compares `typed` with `prompt`, ignoring case and punctuation. Throws an Error if `prompt` has
/// no words or `durationMs` is not positive.
TypingResult scoreTypingTest(std::string_view prompt, std::string_view typed, double durationMs,
                             const Unicode& unicode);

}  // namespace anyswipe
