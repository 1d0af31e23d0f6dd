#include "core/lexicon/composition/composed_word.h"

#include <algorithm>
#include <vector>

#include "core/text/hangul.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// The frequency of a word with the most productive stem and a certain affix.
constexpr float kMaxComposedFrequency = 110;
/// More frequent words are no more productive as stems, since most are function words.
constexpr float kMaxStemFrequency = 130;
/// Below 1, because the forms that a frequent stem takes are mostly in the lexicon already.
constexpr float kStemFrequencyWeight = 0.4F;
/// For a compound whose first word is not among the learned prefixes.
constexpr float kUnseenCompoundPenalty = 110;
/// For a lowercase second word after a capitalized first part, since a compound takes the case of
/// its last word.
constexpr float kCaseMismatchPenalty = 20;

/// Shorter offensive words are also common beginnings and endings of inoffensive ones.
constexpr std::size_t kMinEmbeddedWordLength = 4;

/// Returns the highest profanity level among the prefixes of `folded` that are words of `lexicon`
/// and have at least `minLength` letters. A path that an inoffensive word shares does not count.
ProfanityLevel findPrefixProfanity(const Lexicon& lexicon, std::string_view folded,
                                   std::size_t minLength) {
  ProfanityLevel maxLevel = ProfanityLevel::kNone;
  NodeId node = Trie::kRoot;
  std::size_t length = 0;
  for (const char32_t letter : hangul::splitSyllables(toCodePoints(folded))) {
    const std::optional<Symbol> symbol = lexicon.findSymbol(letter);
    const std::optional<NodeId> child =
        symbol ? lexicon.trie().findChild(node, *symbol) : std::nullopt;
    if (!child) break;
    node = *child;
    ++length;
    const std::span<const WordId> words = lexicon.trie().words(node);
    if (length < minLength || words.empty()) continue;
    ProfanityLevel minLevel = ProfanityLevel::kSlur;
    for (const WordId word : words) minLevel = std::min(minLevel, lexicon.profanity(word));
    maxLevel = std::max(maxLevel, minLevel);
  }
  return maxLevel;
}

/// Affixes have no profanity level, and a split may fall inside an offensive word. So this looks
/// for an offensive word that starts with one of `parts` and is at least as long as that part.
/// `folded` is the concatenation of the folded parts.
ProfanityLevel findEmbeddedProfanity(const Lexicon& lexicon, std::span<const WordPart> parts,
                                     std::string_view folded) {
  ProfanityLevel level = ProfanityLevel::kNone;
  for (const WordPart& part : parts) {
    const std::string foldedPart = part.lexicon->foldedSpelling(part.word);
    const std::size_t partLength = hangul::splitSyllables(toCodePoints(foldedPart)).size();
    level = std::max(
        level, findPrefixProfanity(lexicon, folded, std::max(partLength, kMinEmbeddedWordLength)));
    folded.remove_prefix(foldedPart.size());
  }
  return level;
}

bool endsWithMark(std::string_view text) { return text.ends_with('-') || text.ends_with('\''); }

bool hasCapital(WordPart part) {
  return part.lexicon->foldedSpelling(part.word) != part.lexicon->spelling(part.word);
}

/// Tries every way to match the letters with a sequence of lexicons, and keeps the best result.
class CompositionParser {
 public:
  explicit CompositionParser(const Lexicon& lexicon) : lexicon_(lexicon) {}

  void parse(std::u32string_view letters, std::span<const Lexicon* const> pattern) {
    if (pattern.empty()) {
      std::optional<ComposedWord> word = composeWord(lexicon_, parts_);
      if (word && (!best_ || word->frequency > best_->frequency)) best_ = std::move(word);
      return;
    }
    for (std::size_t length = pattern.size() == 1 ? letters.size() : 1; length <= letters.size();
         ++length) {
      const std::u32string_view head = letters.substr(0, length);
      for (const WordId word : pattern.front()->findWordsByPath(head)) {
        if (pattern.front()->foldedSpelling(word) != toUtf8(head)) continue;
        parts_.push_back({pattern.front(), word});
        parse(letters.substr(length), pattern.subspan(1));
        parts_.pop_back();
      }
    }
  }

  [[nodiscard]] const std::optional<ComposedWord>& best() const { return best_; }

 private:
  const Lexicon& lexicon_;
  std::vector<WordPart> parts_;
  std::optional<ComposedWord> best_;
};

}  // namespace

float getPartFrequency(const Lexicon& lexicon, WordPart part) {
  const auto frequency = static_cast<float>(part.lexicon->frequency(part.word));
  return part.lexicon == &lexicon
             ? kStemFrequencyWeight * std::min(frequency - kMaxStemFrequency, 0.0F)
             : frequency - kCertainAffixFrequency;
}

std::optional<ComposedWord> composeWord(const Lexicon& lexicon, std::span<const WordPart> parts) {
  ComposedWord composed{.spelling = {}, .frequency = kMaxComposedFrequency};
  std::string folded;
  for (const WordPart& part : parts) {
    const std::string_view spelling = part.lexicon->spelling(part.word);
    const std::string foldedPart = part.lexicon->foldedSpelling(part.word);
    const bool isStem = part.lexicon == &lexicon;
    if (isStem && spelling.size() < kMinStemBytes) return std::nullopt;
    if (isStem && !folded.empty() && !endsWithMark(folded)) {
      const bool isHeadCapitalized = hasCapital(parts.front());
      const bool isTailCapitalized = foldedPart != spelling;
      if (isTailCapitalized && (!isHeadCapitalized || lexicon.isAcronym(part.word)))
        return std::nullopt;
      if (isHeadCapitalized && !isTailCapitalized) composed.frequency -= kCaseMismatchPenalty;
      composed.spelling += foldedPart;
    } else {
      composed.spelling += spelling;
    }
    folded += foldedPart;
    composed.frequency += getPartFrequency(lexicon, part);
    composed.profanity = std::max(composed.profanity, part.lexicon->profanity(part.word));
  }
  if (parts.front().lexicon == &lexicon && parts.back().lexicon == &lexicon) {
    if (lexicon.isAcronym(parts.front().word)) return std::nullopt;
    composed.frequency -= kUnseenCompoundPenalty;
  }
  // The lexicon's entry has the real spelling, frequency and profanity level.
  if (!lexicon.findWordsByPath(toCodePoints(folded)).empty()) return std::nullopt;
  composed.profanity = std::max(composed.profanity, findEmbeddedProfanity(lexicon, parts, folded));
  return composed;
}

std::optional<ComposedWord> parseComposedWord(const Lexicon& lexicon, std::u32string_view folded) {
  const Affixes& affixes = lexicon.affixes();
  CompositionParser parser(lexicon);
  if (affixes.prefixes) parser.parse(folded, std::array{affixes.prefixes.get(), &lexicon});
  if (affixes.suffixes) parser.parse(folded, std::array{&lexicon, affixes.suffixes.get()});
  if (affixes.hasCompounds) parser.parse(folded, std::array{&lexicon, &lexicon});
  if (affixes.links) parser.parse(folded, std::array{&lexicon, affixes.links.get(), &lexicon});
  return parser.best();
}

}  // namespace anyswipe
