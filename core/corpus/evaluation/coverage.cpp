#include "core/corpus/evaluation/coverage.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/lexicon/composition/composed_word.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr float kAddedTargetFrequency = 20;

/// A word in the lexicon is no longer composed, so its entry must not be rarer than its
/// composition.
std::uint8_t computeTargetFrequency(const Lexicon& lexicon, std::u32string_view word) {
  const std::optional<ComposedWord> composed = parseComposedWord(lexicon, word);
  return static_cast<std::uint8_t>(
      std::max(kAddedTargetFrequency, composed ? composed->frequency : 0));
}

}  // namespace

std::unordered_set<std::u32string> collectMatchKeys(const Lexicon& lexicon, MatchOptions options,
                                                    const Unicode& unicode) {
  std::unordered_set<std::u32string> keys(lexicon.size());
  for (WordId word = 0; word < lexicon.size(); ++word) {
    if (lexicon.profanity(word) == ProfanityLevel::kSlur) continue;  // never suggested
    keys.insert(computeMatchKey(lexicon.spelling(word), options, unicode));
  }
  return keys;
}

std::size_t countSuggestibleWords(const Lexicon& lexicon) {
  std::size_t wordCount = 0;
  for (WordId word = 0; word < lexicon.size(); ++word) {
    if (lexicon.profanity(word) != ProfanityLevel::kSlur) ++wordCount;
  }
  return wordCount;
}

Lexicon extendWithTargets(const Lexicon& lexicon, const std::set<std::string>& targets,
                          MatchOptions options, const Unicode& unicode) {
  std::vector<WordEntry> entries;
  entries.reserve(lexicon.size() + targets.size());
  auto suggestibleKeys = collectMatchKeys(lexicon, options, unicode);
  std::set<std::string, std::less<>> addedSpellings;
  for (const std::string& target : targets) {
    const std::u32string word = normalizeToken(target, unicode, options.language);
    if (word.empty() || word.size() > limits::kMaxWordLength) continue;
    if (suggestibleKeys.insert(computeMatchKey(target, options, unicode)).second) {
      entries.push_back({toUtf8(word), computeTargetFrequency(lexicon, word)});
      addedSpellings.insert(entries.back().spelling);
    }
  }
  for (WordId word = 0; word < lexicon.size(); ++word) {
    // Only composition needs slurs, in order not to form them. A target replaces its slur entry.
    if (lexicon.profanity(word) == ProfanityLevel::kSlur &&
        (lexicon.affixes().empty() || addedSpellings.contains(lexicon.spelling(word)))) {
      continue;
    }
    entries.push_back(
        {std::string(lexicon.spelling(word)), lexicon.frequency(word), lexicon.profanity(word)});
  }
  Lexicon extended(std::move(entries), unicode, lexicon.metadata());
  extended.setAffixes(lexicon.affixes());
  return extended;
}

}  // namespace anyswipe
