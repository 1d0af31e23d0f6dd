#include "core/layout_tools/formats/script.h"

#include <algorithm>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr char32_t kFirstHebrew = 0x590;
constexpr char32_t kLastArabic = 0x77F;

/// Excludes the blocks of digits, punctuation, symbols and emoji.
bool isInScriptBlock(char32_t character) {
  if (character < 0xC0) return (character | 0x20U) >= U'a' && (character | 0x20U) <= U'z';
  return (character < 0x2000 || character >= 0x2C00) && character < 0x1F000;
}

bool matchesMajority(std::string_view labels, bool (*predicate)(char32_t)) {
  std::u32string letters = toCodePoints(labels);
  std::erase_if(letters, [](char32_t character) { return !isInScriptBlock(character); });
  return 2 * std::ranges::count_if(letters, predicate) >= std::ssize(letters);
}

}  // namespace

bool isCasedScript(std::string_view labels) {
  return matchesMajority(labels, [](char32_t letter) {
    const bool isLatinOrGreekExtension = letter >= 0x1D00 && letter < 0x2000;
    return letter < kFirstHebrew || isLatinOrGreekExtension;
  });
}

bool isRightToLeftScript(std::string_view labels) {
  return matchesMajority(
      labels, [](char32_t letter) { return letter >= kFirstHebrew && letter <= kLastArabic; });
}

}  // namespace anyswipe
