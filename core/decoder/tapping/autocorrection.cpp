#include "core/decoder/tapping/autocorrection.h"

#include <algorithm>
#include <functional>

#include "core/text/hangul.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

// In nats. A correction must score higher than the typed word, whose score depends on its form.
constexpr float kUnknownWordScore = 2.5F;
constexpr float kUnknownNameScore = 7;
constexpr float kPlausibleWordScore = 6;
/// In nats. A correction must lead the second-best word by this much.
constexpr float kMinCorrectionMargin = 0.7F;
/// A shorter and rarer composition is usually an accidental split of a misspelled word.
constexpr std::size_t kMinComposedLength = 10;
constexpr float kMinComposedFrequency = 30;
/// A word is plausible if each of its character n-grams of this length occurs in the lexicon. The
/// end of the word counts as a letter.
constexpr std::size_t kNgramLength = 4;
constexpr std::size_t kMinNgramWordCount = 3;

/// Returns `folded` without accents, apostrophes and hyphens.
std::u32string removeMarks(std::u32string_view folded, const Unicode& unicode) {
  std::u32string letters;
  for (const char32_t letter : folded) {
    if (!isOptionalLetter(letter)) letters += getBaseLetters(letter, unicode);
  }
  return letters;
}

/// Whether every part of `folded` between apostrophes and hyphens is a word or an elided word, as
/// in d'ici and beau-frère.
bool joinsKnownWords(std::u32string_view folded, const Lexicon& lexicon) {
  const std::size_t markIndex = folded.find_first_of(U"'-");
  if (markIndex == std::u32string_view::npos) return false;
  const std::u32string_view tail = folded.substr(markIndex + 1);
  const bool isHeadKnown =
      folded[markIndex] == U'\'' || !lexicon.findWordsByPath(folded.substr(0, markIndex)).empty();
  return isHeadKnown && tail.size() > 2 &&
         (!lexicon.findWordsByPath(tail).empty() || joinsKnownWords(tail, lexicon));
}

/// Whether at least kMinNgramWordCount words of `lexicon` contain `ngram`, or end with it.
bool isCommonNgram(std::string_view ngram, bool endsWord, const Lexicon& lexicon) {
  std::size_t count = 0;
  for (WordId word = 0; word < lexicon.size() && count < kMinNgramWordCount; ++word) {
    const std::string_view spelling = lexicon.spelling(word);
    if (endsWord ? spelling.ends_with(ngram) : spelling.contains(ngram)) ++count;
  }
  return count == kMinNgramWordCount;
}

/// Whether the letters of `folded` that differ from `correction` form common n-grams with their
/// neighbors. This is true of most rare inflections, and false for most typing errors.
bool isPlausibleVariant(std::u32string_view folded, std::u32string_view correction,
                        const Lexicon& lexicon) {
  const std::size_t editIndex = std::ranges::mismatch(folded, correction).in1 - folded.begin();
  const std::size_t length = kNgramLength;
  if (folded.size() <= length) return false;
  for (std::size_t begin = editIndex - std::min(editIndex, length - 1);
       begin <= editIndex && begin + length <= folded.size() + 1; ++begin) {
    const bool endsWord = begin + length > folded.size();
    if (!isCommonNgram(toUtf8(folded.substr(begin, length)), endsWord, lexicon)) return false;
  }
  return true;
}

}  // namespace

std::string chooseCorrection(std::u32string_view typed, std::u32string_view folded,
                             std::vector<Candidate> corrections,
                             std::span<const WordSource> sources, const Layout& layout,
                             const Unicode& unicode) {
  if (folded.size() < 2 || corrections.empty()) return {};
  const Lexicon& primaryLexicon = *sources.front().vocabulary->lexicon;
  const auto foldWord = [&](const Candidate& candidate) {
    return foldText(candidate.word, unicode, primaryLexicon.metadata().language);
  };
  std::ranges::sort(corrections, std::greater(),
                    [](const Candidate& candidate) { return candidate.parts.total(); });
  const std::u32string best = foldWord(corrections[0]);
  const float score = corrections[0].parts.total();
  const auto runnerUp = std::ranges::find_if(
      corrections, [&](const Candidate& other) { return foldWord(other) != best; });
  const bool mayBeName = typed[0] != folded[0] && !sources.front().prior.startsSentence();
  if (score <= (mayBeName ? kUnknownNameScore : kUnknownWordScore) ||
      (runnerUp != corrections.end() && score - runnerUp->parts.total() < kMinCorrectionMargin)) {
    return {};
  }

  // An apostrophe, a hyphen or an accent from a long press is never typed by accident.
  const auto isMarkOrLongPressLetter = [&](char32_t letter) {
    return isOptionalLetter(letter) || std::ranges::none_of(layout.keys(), [&](const Key& key) {
             return key.letters.front() == letter;
           });
  };
  if (std::ranges::count_if(hangul::toKeystrokes(best), isMarkOrLongPressLetter) <
      std::ranges::count_if(hangul::toKeystrokes(folded), isMarkOrLongPressLetter)) {
    return {};
  }
  const bool onlyAddsMarks = removeMarks(folded, unicode) == removeMarks(best, unicode) &&
                             toUtf8(best).size() > toUtf8(folded).size();
  if (onlyAddsMarks) return corrections[0].word;

  for (const WordSource& source : sources) {
    const Lexicon& lexicon = *source.vocabulary->lexicon;
    const std::optional<ComposedWord> composed = parseComposedWord(lexicon, folded);
    if (joinsKnownWords(folded, lexicon) ||
        (composed &&
         (folded.size() >= kMinComposedLength || composed->frequency >= kMinComposedFrequency))) {
      return {};
    }
  }
  if (score <= kPlausibleWordScore && isPlausibleVariant(folded, best, primaryLexicon)) return {};
  return corrections[0].word;
}

}  // namespace anyswipe
