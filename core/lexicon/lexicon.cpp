#include "core/lexicon/lexicon.h"

#include <utf8.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/lexicon/context/context_model.h"
#include "core/lexicon/path_collector.h"
#include "core/text/hangul.h"

namespace anyswipe {

void checkSpelling(std::string_view spelling) {
  if (spelling.empty()) throw Error("a word is empty");
  if (!utf8::is_valid(spelling)) throw Error("a word is not UTF-8");
  if (spelling.size() > limits::kMaxWordLength &&
      std::cmp_greater(utf8::distance(spelling.begin(), spelling.end()), limits::kMaxWordLength)) {
    throw Error(
        formatCompact("a word is longer than the limit of {} letters", limits::kMaxWordLength));
  }
}

void checkWordCount(std::size_t count) {
  if (count > limits::kMaxLexiconWordCount) {
    throw Error(
        formatCompact("the word count exceeds the limit of {}", limits::kMaxLexiconWordCount));
  }
}

Lexicon::Lexicon(std::vector<WordEntry> entries, const Unicode& unicode, LexiconMetadata metadata)
    : metadata_(std::move(metadata)) {
  checkWordCount(entries.size());
  if (!std::ranges::is_sorted(entries, {}, &WordEntry::spelling)) {
    std::ranges::sort(entries, {}, &WordEntry::spelling);
  }
  for (const WordEntry& entry : entries)
    words_.add(entry.spelling, entry.frequency, entry.profanity);
  entries = std::vector<WordEntry>();  // lowers peak memory: a WebAssembly heap never shrinks
  buildIndex(unicode);
}

Lexicon Lexicon::fromColumns(Columns words, const Unicode& unicode, LexiconMetadata metadata) {
  Lexicon lexicon;
  lexicon.metadata_ = std::move(metadata);
  lexicon.words_ = std::move(words);
  lexicon.buildIndex(unicode);
  return lexicon;
}

void Lexicon::Columns::add(std::string_view spelling, std::uint8_t frequency,
                           ProfanityLevel profanity) {
  if (!frequencies.empty() && this->spelling(frequencies.size() - 1) == spelling) {
    frequencies.back() = std::max(frequencies.back(), frequency);
    profanityLevels.back() = std::max(profanityLevels.back(), profanity);
    return;
  }
  checkSpelling(spelling);
  text += spelling;
  textOffsets.push_back(static_cast<std::uint32_t>(text.size()));
  frequencies.push_back(frequency);
  profanityLevels.push_back(profanity);
}

void Lexicon::buildIndex(const Unicode& unicode) {
  alphabet_ = Alphabet(words_.text, unicode, metadata_.language);
  const auto letterCount =
      std::ranges::count_if(words_.text, [](char byte) { return (byte & 0xC0) != 0x80; });
  PathCollector paths(alphabet_, size(), letterCount);
  std::vector<const Alphabet::Character*> characters;
  for (WordId word = 0; word < size(); ++word) {
    const std::string_view text = spelling(word);
    characters.clear();
    for (auto next = text.begin(); next != text.end();) {
      characters.push_back(&alphabet_.getCharacter(utf8::unchecked::next(next)));
    }
    acronyms_.push_back(characters.size() >= 2 &&
                        std::ranges::all_of(characters, &Alphabet::Character::isCapital));
    paths.add(word, characters);
  }
  trie_ = std::move(paths).buildTrie(words_.frequencies);
}

std::string Lexicon::foldedSpelling(WordId word) const {
  const std::string_view text = spelling(word);
  std::string folded;
  for (auto next = text.begin(); next != text.end();) {
    utf8::append(alphabet_.getCharacter(utf8::unchecked::next(next)).folded, folded);
  }
  return folded;
}

void Lexicon::setContextModel(std::string bytes) {
  contextModel_ = std::make_shared<ContextModel>(bytes);
  contextModelBytes_ = std::move(bytes);
}

std::optional<WordId> Lexicon::findWord(std::string_view spelling) const {
  const auto words = std::views::iota(WordId{0}, static_cast<WordId>(size()));
  const auto found = std::ranges::lower_bound(words, spelling, {},
                                              [&](WordId word) { return words_.spelling(word); });
  if (found == words.end() || words_.spelling(*found) != spelling) return std::nullopt;
  return *found;
}

std::span<const WordId> Lexicon::findWordsByPath(std::u32string_view folded) const {
  NodeId node = Trie::kRoot;
  for (const char32_t letter : hangul::splitSyllables(folded)) {
    const std::optional<Symbol> symbol = alphabet_.findSymbol(letter);
    const std::optional<NodeId> child = symbol ? trie_.findChild(node, *symbol) : std::nullopt;
    if (!child) return {};
    node = *child;
  }
  return trie_.words(node);
}

}  // namespace anyswipe
