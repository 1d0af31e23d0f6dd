#include "core/decoder/vocabulary/learned_spelling.h"

#include <cstdint>

#include "core/text/last_words.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// A lowercase word of at least this frequency outranks a newly learned word, so storing a
/// capitalized copy would have no effect.
constexpr std::uint8_t kMinCommonFrequency = 100;
/// Below this frequency, the lexicons contain many lowercase names, such as "tamsyn".
constexpr std::uint8_t kMinOrdinaryFrequency = 45;

std::string lowerFirstLetter(std::string_view word, const Lexicon& lexicon,
                             const Unicode& unicode) {
  std::u32string letters = toCodePoints(word);
  if (!letters.empty()) letters[0] = foldLetter(letters[0], unicode, lexicon.metadata().language);
  return toUtf8(letters);
}

/// Whether `word` is the lexicon's `entry` with its first letter capitalized, and that entry's
/// frequency is below `frequencyLimit`.
bool capitalizesRareWord(std::string_view word, WordId entry, std::uint8_t frequencyLimit,
                         const Lexicon& lexicon, const Unicode& unicode) {
  return lexicon.frequency(entry) < frequencyLimit && lexicon.spelling(entry) != word &&
         lexicon.spelling(entry) == lowerFirstLetter(word, lexicon, unicode);
}

}  // namespace

std::optional<WordId> findWordInAnyCase(std::string_view word, const Lexicon& lexicon,
                                        const Unicode& unicode) {
  const std::u32string folded = foldText(word, unicode, lexicon.metadata().language);
  std::optional<WordId> found;
  for (const WordId entry : lexicon.findWordsByPath(folded)) {
    if (lexicon.spelling(entry) == word) return entry;
    if (!found && lexicon.foldedSpelling(entry) == toUtf8(folded)) found = entry;
  }
  return found;
}

std::string chooseLearnedSpelling(std::string_view word, std::string_view context,
                                  const Lexicon& lexicon, const UserDictionary& dictionary,
                                  const Unicode& unicode) {
  const auto entry = findWordInAnyCase(word, lexicon, unicode);
  const bool startsSentence = getLastWord(context, unicode) == kSentenceStart;
  const std::uint8_t frequencyLimit = startsSentence ? kMinOrdinaryFrequency : kMinCommonFrequency;
  if (entry && !capitalizesRareWord(word, *entry, frequencyLimit, lexicon, unicode)) {
    return std::string(lexicon.spelling(*entry));
  }
  // At the start of a sentence, reuse the lowercase form if only that has been learned.
  const std::string lowerCase = lowerFirstLetter(word, lexicon, unicode);
  const bool isLearnedInLowerCase = dictionary.contains(lowerCase) && !dictionary.contains(word);
  return startsSentence && isLearnedInLowerCase ? lowerCase : std::string(word);
}

bool isUserWord(std::string_view spelling, const Lexicon& lexicon, const Unicode& unicode) {
  const auto entry = findWordInAnyCase(spelling, lexicon, unicode);
  return !entry || capitalizesRareWord(spelling, *entry, kMinCommonFrequency, lexicon, unicode);
}

std::optional<std::string> findUnconfirmedName(std::string_view word, const Lexicon& lexicon,
                                               const UserDictionary& dictionary,
                                               const Unicode& unicode) {
  for (const std::string_view spelling : dictionary.listSentenceStartOnlyWords()) {
    if (spelling != word && lowerFirstLetter(spelling, lexicon, unicode) == word &&
        isUserWord(spelling, lexicon, unicode)) {
      return std::string(spelling);
    }
  }
  return std::nullopt;
}

}  // namespace anyswipe
