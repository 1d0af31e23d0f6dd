#include "core/layout/missing_letters.h"

#include <algorithm>

#include "core/lexicon/common_letters.h"
#include "core/text/hangul.h"
#include "core/text/letters.h"
#include "core/text/substitute_letters.h"

namespace anyswipe {
namespace {

// A letter qualifies if it occurs at least once per this many common words.
constexpr int kRequiredLetterInterval = 300;
constexpr int kAccentVariantInterval = 3000;

}  // namespace

std::vector<std::u32string> listRequiredLetters(const Lexicon& lexicon, const Unicode& unicode) {
  std::u32string letters = findCommonLetters(lexicon, kRequiredLetterInterval);
  std::ranges::sort(letters);
  std::vector<std::u32string> groups;
  for (const char32_t letter : letters) {
    const std::u32string bases = getBaseLetters(letter, unicode);
    if (bases.size() > 1 || isSkippable(letter, unicode)) continue;
    std::u32string& group = groups.emplace_back(1, letter);
    for (const char32_t fallback : listFallbackLetters(letter, bases[0])) {
      if (!group.contains(fallback)) group += fallback;
    }
  }
  return groups;
}

std::string findMissingLetters(const Layout& layout, const Lexicon& lexicon,
                               const Unicode& unicode) {
  std::u32string keyLetters;
  for (const Key& key : layout.keys()) keyLetters += key.letters;
  std::u32string missing;
  for (const std::u32string& group : listRequiredLetters(lexicon, unicode)) {
    if (keyLetters.find_first_of(group) == std::u32string::npos) missing += group[0];
  }
  return toUtf8(missing);
}

std::map<std::string, std::string> findAccentVariants(const Lexicon& lexicon,
                                                      const Unicode& unicode) {
  std::map<std::string, std::string> accents;
  for (const char32_t letter : findCommonLetters(lexicon, kAccentVariantInterval)) {
    std::u32string bases = getBaseLetters(letter, unicode);
    // Compound jamo are tapped as their components.
    if (isSkippable(letter, unicode) || !hangul::splitCompound(letter).empty()) continue;
    if (bases[0] == letter) bases = getSubstituteLetters(letter);
    // Tapping a conjoining jamo's key already types the compatibility form.
    if (!bases.empty() && hangul::toCompatibilityForm(bases[0]) != letter)
      accents[toUtf8(bases.substr(0, 1))] += toUtf8({&letter, 1});
  }
  return accents;
}

}  // namespace anyswipe
