#include "core/decoder/tapping/tap_suggestions.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"
#include "core/decoder/tapping/autocorrection.h"
#include "core/decoder/tapping/fuzzy_search.h"
#include "core/text/hangul.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr ScoreWeights kTapPriorWeights{
    .frequency = kNatsPerFrequencyUnit, .acronym = -1.5F, .context = 0.7F, .contextCap = 4};
/// Matches requested in addition to `count`, because WordPrior reorders and filters the matches.
constexpr std::size_t kExtraMatchCount = 20;
/// A rarer name is often also an ordinary word that the lexicon lacks, so it gets no capital.
constexpr std::uint8_t kMinRecasedFrequency = 80;
constexpr float kCaseMismatchCost = 0.5F;

std::vector<Tap> toTaps(std::u32string_view letters, std::span<const Point> points,
                        const Layout& layout) {
  std::vector<Tap> taps;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const auto key = std::ranges::find(layout.keys(), letters[i],
                                       [](const Key& layoutKey) { return layoutKey.letters[0]; });
    std::optional<Vec2> position;
    if (key != layout.keys().end()) position = key->rect.center;
    if (points.size() == letters.size() && std::abs(points[i].x) < 2 && std::abs(points[i].y) < 2) {
      position = Vec2{static_cast<float>(points[i].x), static_cast<float>(points[i].y)};
    }
    taps.push_back(
        {letters[i], position ? std::optional(layout.toPitches(*position)) : std::nullopt});
  }
  return taps;
}

/// Whether `typed` equals `lexiconSpelling`, ignoring extra capitals in `typed`.
bool matchesSpelling(std::u32string_view typed, std::u32string_view lexiconSpelling,
                     std::string_view language, const Unicode& unicode) {
  return std::ranges::equal(typed, lexiconSpelling,
                            [&](char32_t typedLetter, char32_t lexiconLetter) {
                              return typedLetter == lexiconLetter ||
                                     foldLetter(typedLetter, unicode, language) == lexiconLetter;
                            });
}

}  // namespace

Suggestions suggestForTaps(std::string_view typed, std::span<const Point> points,
                           const Layout& layout, std::span<const WordSource> sources,
                           std::size_t count, const Unicode& unicode) {
  const std::string& language = sources.front().vocabulary->lexicon->metadata().language;
  const std::u32string folded = foldText(typed, unicode, language);
  const std::u32string composed = toCodePoints(unicode.compose(typed));
  Suggestions suggestions;
  if (folded.empty() || folded.size() > limits::kMaxWordLength) return suggestions;
  const std::vector<Tap> taps = toTaps(hangul::toKeystrokes(folded), points, layout);

  std::vector<Candidate> corrections;
  std::optional<std::string> lexiconCasing;
  for (const auto& [vocabulary, prior] : sources) {
    const Lexicon* lexicon = vocabulary->lexicon.get();
    for (const WordId word : lexicon->findWordsByPath(folded)) {
      suggestions.isWord |=
          matchesSpelling(composed, toCodePoints(lexicon->spelling(word)), language, unicode);
      if (!lexiconCasing && lexicon->foldedSpelling(word) == toUtf8(folded)) {
        lexiconCasing = lexicon->isAcronym(word) || !prior.isAllowed(*lexicon, word) ||
                                lexicon->frequency(word) < kMinRecasedFrequency
                            ? ""
                            : lexicon->spelling(word);
      }
    }
    for (const auto& [word, cost, isCompletion] :
         findFuzzyMatches(taps, *lexicon, vocabulary->keys, count + kExtraMatchCount)) {
      if (!prior.isAllowed(*lexicon, word)) continue;
      Candidate candidate{std::string(lexicon->spelling(word)),
                          prior.scoreWord(*lexicon, word, kTapPriorWeights)};
      const char32_t firstLetter = toCodePoints(candidate.word)[0];
      const bool hasDifferentCase = (unicode.lower(firstLetter) == firstLetter) !=
                                    (unicode.lower(composed[0]) == composed[0]);
      candidate.parts.geometry = -cost - (hasDifferentCase ? kCaseMismatchCost : 0);
      suggestions.candidates.push_back(candidate);
      if (!isCompletion && !lexicon->isAcronym(word)) corrections.push_back(std::move(candidate));
    }
  }

  const auto isWordCharacter = [&](char32_t letter) {
    return isOptionalLetter(letter) || unicode.isLetter(letter);
  };
  const bool hasInnerCapital = std::ranges::any_of(
      composed.substr(1), [&](char32_t letter) { return unicode.lower(letter) != letter; });
  if (suggestions.isWord || hasInnerCapital || !std::ranges::all_of(folded, isWordCharacter))
    return suggestions;
  suggestions.correction =
      lexiconCasing
          ? *lexiconCasing
          : chooseCorrection(composed, folded, std::move(corrections), sources, layout, unicode);
  return suggestions;
}

}  // namespace anyswipe
