#include "core/corpus/evaluation/matching.h"

#include <algorithm>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr std::u32string_view kPunctuation = U" \t!\"'()*,-./:;?[]_{}¡«·»¿–—‘‚“”„…‹›،؛؟";

}  // namespace

bool isPunctuation(std::string_view token) {
  return toCodePoints(token).find_first_not_of(kPunctuation) == std::u32string::npos;
}

std::u32string normalizeToken(std::string_view token, const Unicode& unicode,
                              std::string_view language) {
  std::u32string word = foldText(token, unicode, language);
  word.erase(word.find_last_not_of(kPunctuation) + 1);
  word.erase(0, word.find_first_not_of(kPunctuation));
  return word;
}

std::u32string computeMatchKey(std::string_view word, MatchOptions options,
                               const Unicode& unicode) {
  std::u32string key;
  for (const char32_t letter : normalizeToken(word, unicode, options.language)) {
    if (letter == U'\'') continue;
    key += options.ignoresAccents ? getBaseLetters(letter, unicode) : std::u32string(1, letter);
  }
  std::ranges::replace(key, U'ς', U'σ');  // both have the capital Σ
  if (options.ignoresDoubleLetters) key.erase(std::ranges::unique(key).begin(), key.end());
  return key;
}

std::optional<std::size_t> findMatch(std::span<const Candidate> candidates, std::u32string_view key,
                                     MatchOptions options, const Unicode& unicode) {
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (computeMatchKey(candidates[i].word, options, unicode) == key) return i;
  }
  return std::nullopt;
}

}  // namespace anyswipe
