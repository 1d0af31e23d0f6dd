#include "core/lexicon/context/context_vocabulary.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr ContextWord kEmptySlot = ContextVocabulary::kMaxSize;
/// Bounds the time that colliding spellings can take. No other table has runs near this length.
constexpr std::uint32_t kMaxProbeCount = 128;

/// FNV-1a. Spellings that differ only in apostrophes share a probe sequence.
std::uint32_t hashIgnoringApostrophes(std::string_view spelling) {
  std::uint32_t hash = 2'166'136'261;
  for (const char byte : spelling) {
    if (byte != '\'') hash = (hash ^ static_cast<std::uint8_t>(byte)) * 16'777'619;
  }
  return hash ^ (hash >> 15U);
}

bool equalsWithoutApostrophes(std::string_view word, std::string_view bareSpelling) {
  for (const char byte : word) {
    if (byte == '\'') continue;
    if (!bareSpelling.starts_with(byte)) return false;
    bareSpelling.remove_prefix(1);
  }
  return bareSpelling.empty();
}

bool isContinuationByte(char byte) { return (byte & 0xC0) == 0x80; }

std::string_view getFirstLetters(std::string_view text, int count) {
  std::size_t end = 0;
  while (end < text.size() && (isContinuationByte(text[end]) || count-- > 0)) ++end;
  return text.substr(0, end);
}

std::string_view getLastLetters(std::string_view text, int count) {
  std::size_t start = text.size();
  while (start > 0 && count > 0) count -= isContinuationByte(text[--start]) ? 0 : 1;
  return text.substr(start);
}

/// Hebrew and Arabic attach articles, prepositions and conjunctions to the start of a word.
bool isInHebrewOrArabicScript(std::string_view spelling) {
  return spelling >= "\u05D0" && spelling < "\u0700";
}

char32_t translateLetter(char32_t letter, std::u32string_view from, std::u32string_view to) {
  const std::size_t index = from.find(letter);
  return index == std::u32string_view::npos ? letter : to[index];
}

}  // namespace

ContextVocabulary::ContextVocabulary(std::string lines, std::u32string_view letterCases)
    : lines_(std::move(lines)) {
  for (std::uint32_t offset = 0; offset < lines_.size(); ++offset) {
    if (lines_[offset] == '\n') offsets_.push_back(offset + 1);
  }
  slots_.assign(std::bit_ceil(2 * size() + 1), kEmptySlot);
  for (std::size_t word = 0; word < size(); ++word) {
    const std::uint32_t hash = hashIgnoringApostrophes(spelling(word));
    for (std::uint32_t probe = 0; probe < kMaxProbeCount; ++probe) {
      ContextWord& slot = slots_[(hash + probe) & (slots_.size() - 1)];
      if (slot != kEmptySlot) continue;
      slot = static_cast<ContextWord>(word);
      break;
    }
  }
  for (; letterCases.size() >= 2; letterCases.remove_prefix(2)) {
    capitals_ += letterCases[0];
    lowercaseLetters_ += letterCases[1];
  }
}

std::optional<ContextWord> ContextVocabulary::findWord(std::string_view spelling,
                                                       bool addsApostrophes) const {
  const std::uint32_t hash = hashIgnoringApostrophes(spelling);
  for (std::uint32_t probe = 0; probe < kMaxProbeCount; ++probe) {
    const ContextWord word = slots_[(hash + probe) & (slots_.size() - 1)];
    if (word == kEmptySlot) break;
    const std::string_view candidate = this->spelling(word);
    if (addsApostrophes ? candidate != spelling && equalsWithoutApostrophes(candidate, spelling)
                        : candidate == spelling) {
      return word;
    }
  }
  return std::nullopt;
}

std::optional<ContextWord> ContextVocabulary::findIgnoringApostrophes(
    std::string_view spelling) const {
  const std::optional<ContextWord> word = findExact(spelling);
  return word ? word : findWord(spelling, true);
}

ContextWord ContextVocabulary::findUsualSpelling(ContextWord word) const {
  // By Zipf's law, a ratio of indices approximates the inverse ratio of frequencies.
  constexpr int kMinIndexRatio = 32;
  std::u32string letters = toCodePoints(spelling(word));
  if (letters.empty()) return word;
  for (const char32_t initial :
       {letters[0], translateLetter(letters[0], lowercaseLetters_, capitals_)}) {
    letters[0] = initial;
    for (const bool addsApostrophes : {false, true}) {
      const std::optional<ContextWord> usual = findWord(toUtf8(letters), addsApostrophes);
      if (usual && kMinIndexRatio * *usual < word) return *usual;
    }
  }
  return word;
}

bool ContextVocabulary::isCapitalized(std::string_view spelling) const {
  return !spelling.empty() && capitals_.contains(toCodePoints(getFirstLetters(spelling, 1))[0]);
}

void ContextVocabulary::visitPatterns(std::string_view spelling, const auto& visit) const {
  constexpr int kMaxEndingLength = 5;
  std::string pattern;
  const auto visitEndings = [&](std::string_view prefix, int maxLength, int minLength) {
    for (int length = maxLength; length >= minLength; --length) {
      const std::string_view ending = getLastLetters(spelling, length);
      if (ending.size() == spelling.size()) continue;
      if (visit(pattern.assign(prefix).append("*").append(ending))) return true;
    }
    return false;
  };
  const bool hasCapital = isCapitalized(spelling);
  const std::size_t apostropheIndex = spelling.find('\'');
  if (!hasCapital && apostropheIndex != std::string_view::npos &&
      visitEndings(spelling.substr(0, apostropheIndex + 1), 3, 0)) {
    return;
  }
  if (isInHebrewOrArabicScript(spelling) && visitEndings(getFirstLetters(spelling, 2), 2, 1))
    return;
  visitEndings(hasCapital ? "^" : "", kMaxEndingLength, 0);
}

ContextWord ContextVocabulary::findPattern(std::string_view spelling) const {
  std::optional<ContextWord> word;
  visitPatterns(spelling, [&](std::string_view pattern) {
    word = findExact(pattern);
    return word.has_value();
  });
  return word.value_or(kUnknown);
}

std::vector<std::string> ContextVocabulary::listPatterns(std::string_view spelling) const {
  std::vector<std::string> patterns;
  visitPatterns(spelling, [&](std::string_view pattern) {
    patterns.emplace_back(pattern);
    return false;
  });
  return patterns;
}

ContextWord ContextVocabulary::findTarget(std::string_view spelling) const {
  constexpr std::string_view kTypographicApostrophe = "’";
  std::string normalized;
  for (std::size_t index = 0;
       (index = spelling.find(kTypographicApostrophe)) != std::string_view::npos;) {
    normalized = std::string(spelling).replace(index, kTypographicApostrophe.size(), "'");
    spelling = normalized;
  }
  const std::optional<ContextWord> word = findExact(spelling);
  return word ? *word : findPattern(spelling);
}

std::optional<ContextWord> ContextVocabulary::findInAnyCase(std::u32string letters,
                                                            const Unicode& unicode) const {
  for (char32_t& letter : letters) {
    // The model's own pairs come first, because they follow its language's casing.
    letter = translateLetter(letter, capitals_, lowercaseLetters_);
    if (!lowercaseLetters_.contains(letter)) letter = unicode.lower(letter);
  }
  const std::optional<ContextWord> lowercase = findIgnoringApostrophes(toUtf8(letters));
  letters[0] = translateLetter(letters[0], lowercaseLetters_, capitals_);
  const std::optional<ContextWord> capitalized = findIgnoringApostrophes(toUtf8(letters));
  return !lowercase || (capitalized && *capitalized < *lowercase) ? capitalized : lowercase;
}

ContextWord ContextVocabulary::findHistoryWord(std::string_view spelling, bool isInitial,
                                               const Unicode& unicode) const {
  if (spelling.empty()) return kUnknown;
  std::u32string letters = toCodePoints(spelling);
  const std::optional<ContextWord> exact = findExact(spelling);
  const bool hasInitialCapital = isInitial && isCapitalized(spelling) &&
                                 (letters.size() <= 1 || !capitals_.contains(letters[1]));
  if (exact && !hasInitialCapital) return *exact;
  if (const std::optional<ContextWord> word = findInAnyCase(letters, unicode)) {
    return std::min(*word, exact.value_or(*word));
  }
  if (exact) return *exact;

  // A part after an apostrophe that is the shorter one is an ending, as in "Ankara'da".
  const std::size_t joinerIndex = spelling.find_last_of("'-");
  if (joinerIndex != std::string_view::npos &&
      (spelling[joinerIndex] == '-' || 2 * joinerIndex + 1 < spelling.size())) {
    return findTarget(spelling.substr(joinerIndex + 1));
  }
  if (hasInitialCapital) letters[0] = translateLetter(letters[0], capitals_, lowercaseLetters_);
  return findPattern(toUtf8(letters));
}

}  // namespace anyswipe
