#include "core/corpus/text_entry/presented_text.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "core/corpus/text_entry/text_difference.h"
#include "core/text/letters.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::u32string_view kEnteredWhitespace = U"\t\n\r\u00A0\u202F";

std::vector<std::u32string_view> splitWords(std::u32string_view text) {
  std::vector<std::u32string_view> words;
  for (const auto word : std::views::split(text, U' ')) {
    if (!word.empty()) words.emplace_back(word.begin(), word.end());
  }
  return words;
}

/// Returns the offset of the last word that `replacement` inserted, or the length of `after` if it
/// inserted none.
std::size_t findInsertedWord(std::u32string_view after, const Replacement& replacement) {
  const std::size_t lastLetter =
      after.substr(0, replacement.offset + replacement.insertedCount).find_last_not_of(U' ');
  if (lastLetter == std::u32string_view::npos || lastLetter < replacement.offset) {
    return after.size();
  }
  return after.rfind(U' ', lastLetter) + 1;
}

}  // namespace

std::u32string foldEnteredText(std::string_view text, const Unicode& unicode,
                               std::string_view language) {
  std::u32string folded = foldText(text, unicode, language);
  for (char32_t& character : folded) {
    if (kEnteredWhitespace.contains(character)) character = U' ';
  }
  return folded;
}

std::string makePresentedText(std::string_view sentence, const Unicode& unicode,
                              std::string_view language) {
  const auto isLetter = [&](char32_t character) { return unicode.isLetter(character); };
  std::string text;
  for (const std::string_view token : splitTokens(sentence)) {
    std::u32string word = foldText(token, unicode, language);
    if (std::ranges::any_of(word, isLetter)) {
      while (!isLetter(word.back())) word.pop_back();
      word.erase(word.begin(), std::ranges::find_if(word, isLetter));
    }
    (text += text.empty() ? "" : " ") += toUtf8(word);
  }
  return text;
}

std::optional<std::size_t> findIntendedWord(std::u32string_view presented,
                                            std::u32string_view before, std::u32string_view after) {
  const std::size_t swipeOffset = findInsertedWord(after, findReplacement(before, after));
  const std::vector<std::u32string_view> words = splitWords(presented);
  // One symbol per distinct word turns the edit distance in characters into one in words.
  const auto encodeWords = [&](std::u32string_view text) {
    std::u32string symbols;
    for (const std::u32string_view word : splitWords(text)) {
      symbols += static_cast<char32_t>(std::ranges::find(words, word) - words.begin());
    }
    return symbols;
  };
  const std::u32string context = encodeWords(after.substr(0, swipeOffset));
  const std::vector<std::size_t> distances =
      computePrefixDistances(context, encodeWords(presented));
  // A tie takes the longer prefix, so that an incorrect word advances the position.
  std::size_t nextIndex = 0;
  for (std::size_t i = 1; i < distances.size(); ++i) {
    if (distances[i] <= distances[nextIndex]) nextIndex = i;
  }

  // The participant may have repeated the previous word, or skipped one.
  const std::u32string_view decodedWord =
      after.substr(swipeOffset, after.find(U' ', swipeOffset) - swipeOffset);
  for (const std::size_t index : {nextIndex, nextIndex - 1, nextIndex + 1}) {
    if (index < words.size() && words[index] == decodedWord) return index;
  }
  return nextIndex < words.size() ? std::optional(nextIndex) : std::nullopt;
}

}  // namespace anyswipe
