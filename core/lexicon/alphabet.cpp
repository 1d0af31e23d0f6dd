#include "core/lexicon/alphabet.h"

#include <utf8.h>

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/text/hangul.h"
#include "core/text/letters.h"
#include "core/text/substitute_letters.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxAlphabetSize = std::numeric_limits<Symbol>::max();

/// Returns the distinct code points of `text` in ascending order.
std::u32string findDistinctCharacters(std::string_view text) {
  std::vector<std::uint8_t> seen;
  std::u32string distinct;
  for (auto next = text.begin(); next != text.end();) {
    const char32_t unfolded = utf8::unchecked::next(next);
    if (unfolded >= seen.size()) seen.resize(unfolded + 1);
    if (std::exchange(seen[unfolded], 1) == 0) distinct += unfolded;
  }
  std::ranges::sort(distinct);
  return distinct;
}

char32_t chooseBaseLetter(char32_t letter, std::u32string_view baseLetters) {
  // The trie marks doubled keys by base letter. Treating t as the base of þ keeps one foreign name
  // from requiring the slower search of KeyMap::hasMultiLetterKeys.
  const std::u32string substitutes = getSubstituteLetters(letter);
  if (!substitutes.empty() && substitutes.back() < 0x80) return substitutes.back();
  return baseLetters.size() == 1 ? baseLetters.front() : letter;
}

}  // namespace

Alphabet::Alphabet(std::string_view text, const Unicode& unicode, std::string_view language) {
  const std::u32string unfolded = findDistinctCharacters(text);
  if (unfolded.empty()) return;

  characterIndex_.resize(unfolded.back() + 1);
  std::map<char32_t, std::u32string> baseLettersByLetter;
  for (const char32_t character : unfolded) {
    const char32_t folded = foldLetter(character, unicode, language);
    characterIndex_[character] = static_cast<std::uint32_t>(characters_.size());
    characters_.push_back({.folded = folded, .isCapital = folded != character && folded != U'\''});
    for (const char32_t letter : hangul::splitSyllables({&folded, 1})) {
      if (baseLettersByLetter.contains(letter)) continue;
      const std::u32string& bases = baseLettersByLetter[letter] = getBaseLetters(letter, unicode);
      if (bases.size() == 1) continue;
      for (const char32_t baseLetter : bases)
        baseLettersByLetter.try_emplace(baseLetter, 1, baseLetter);
    }
  }
  if (baseLettersByLetter.size() > kMaxAlphabetSize) {
    throw Error(formatCompact("the lexicon has more different letters than the limit of {}",
                              kMaxAlphabetSize));
  }

  for (const auto& [letter, bases] : baseLettersByLetter)
    letters_.push_back({.folded = letter, .base = chooseBaseLetter(letter, bases)});
  const auto getSymbol = [&](char32_t letter) { return findSymbol(letter).value_or(0); };
  for (const auto& [letter, bases] : baseLettersByLetter) {
    std::optional<std::vector<Symbol>>& replacement = replacements_.emplace_back();
    if (bases.size() > 1) {
      replacement = {getSymbol(bases[0]), getSymbol(bases[1])};
    } else if (isSkippable(letter, unicode)) {
      replacement.emplace();
    }
  }
  for (Character& character : characters_) {
    for (const char32_t letter : hangul::splitSyllables({&character.folded, 1}))
      character.symbols[character.symbolCount++] = getSymbol(letter);
  }
}

std::optional<Symbol> Alphabet::findSymbol(char32_t folded) const {
  const auto found = std::ranges::lower_bound(letters_, folded, {}, &Letter::folded);
  if (found == letters_.end() || found->folded != folded) return std::nullopt;
  return static_cast<Symbol>(found - letters_.begin());
}

}  // namespace anyswipe
