#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/lexicon/alphabet.h"
#include "core/lexicon/trie.h"
#include "core/text/unicode.h"

namespace anyswipe {

class ContextModel;
class Lexicon;

/// Converts a word's frequency to a log probability.
inline constexpr float kNatsPerFrequencyUnit = 0.083F;

enum class ProfanityLevel : std::uint8_t { kNone, kSwearWord, kSlur };

struct WordEntry {
  /// In Unicode NFC.
  std::string spelling;
  /// On AOSP's logarithmic scale, with about 30 steps per factor of ten: "the" is near 222.
  std::uint8_t frequency = 0;
  ProfanityLevel profanity = ProfanityLevel::kNone;

  friend bool operator==(const WordEntry&, const WordEntry&) = default;
};

/// Describes a lexicon's source file. Any field may be empty.
struct LexiconMetadata {
  /// A code such as "en".
  std::string language;
  /// The word list's license, and the attribution that it requires.
  std::string notice;
  /// Lists the word list's skipped lines and the cause, for display to the user. Not serialized.
  std::string warning = {};
  /// Names the word list's parsed columns and most frequent words, for display. Not serialized.
  std::string summary = {};
  /// The patterns of word formation that a word list asks for (see learnAffixes). Not serialized.
  std::string composition = {};
};

/// The parts from which a decoder composes words that a lexicon lacks. Each list may be null. An
/// affix's frequency gives its probability among such words.
struct Affixes {
  /// These precede a word: l', or the Arbeits of Arbeitsplatz.
  std::shared_ptr<const Lexicon> prefixes;
  /// These join the two words of a compound, as the s of Arbeitsplatz does.
  std::shared_ptr<const Lexicon> links;
  /// These follow a word: -vous, or the Turkish den.
  std::shared_ptr<const Lexicon> suffixes;
  /// Whether any two words can form a compound.
  bool hasCompounds = false;

  [[nodiscard]] bool empty() const { return !prefixes && !suffixes && !hasCompounds; }
};

/// Throws an Error if a spelling is empty, too long or not UTF-8.
void checkSpelling(std::string_view spelling);
/// Throws an Error if `count` exceeds `limits::kMaxLexiconWordCount`.
void checkWordCount(std::size_t count);

/// Words, their frequencies and their paths (letter sequences to swipe), independent of any layout.
///
/// A word's main path is its folded letters, with Korean syllables split into jamo. It has
/// additional paths without its marks, digits and spaces, and with each two-key letter expanded (ß
/// to ss).
class Lexicon {
 public:
  /// Distinct words as a struct of arrays, sorted by the byte order of their spellings.
  struct Columns {
    std::string text;
    /// The offset of each spelling in `text`, followed by the end offset of the last one.
    std::vector<std::uint32_t> textOffsets{0};
    std::vector<std::uint8_t> frequencies;
    std::vector<ProfanityLevel> profanityLevels;

    /// `spelling` must not sort before the last one added. If they are equal, the entries merge.
    void add(std::string_view spelling, std::uint8_t frequency, ProfanityLevel profanity);
    [[nodiscard]] std::string_view spelling(std::size_t word) const {
      return {text.data() + textOffsets[word], text.data() + textOffsets[word + 1]};
    }
  };

  static Lexicon fromColumns(Columns words, const Unicode& unicode, LexiconMetadata metadata);
  /// Entries with the same spelling merge, taking the maximum frequency and profanity level. Word
  /// IDs follow the byte order of the spellings.
  Lexicon(std::vector<WordEntry> entries, const Unicode& unicode, LexiconMetadata metadata = {});

  [[nodiscard]] std::size_t size() const { return words_.frequencies.size(); }
  [[nodiscard]] std::string_view spelling(WordId word) const { return words_.spelling(word); }
  /// Equals foldText of the spelling in the lexicon's language, as UTF-8, but never calls Unicode.
  [[nodiscard]] std::string foldedSpelling(WordId word) const;
  [[nodiscard]] std::uint8_t frequency(WordId word) const { return words_.frequencies[word]; }
  [[nodiscard]] ProfanityLevel profanity(WordId word) const { return words_.profanityLevels[word]; }
  /// Whether the word is two or more letters, all capitals.
  [[nodiscard]] bool isAcronym(WordId word) const { return acronyms_[word]; }

  /// Returns the words with the path `folded`, most frequent first: "its" finds its and it's, and
  /// "us" finds us and US.
  [[nodiscard]] std::span<const WordId> findWordsByPath(std::u32string_view folded) const;

  /// Returns the word with exactly this spelling.
  [[nodiscard]] std::optional<WordId> findWord(std::string_view spelling) const;
  [[nodiscard]] std::optional<Symbol> findSymbol(char32_t folded) const {
    return alphabet_.findSymbol(folded);
  }

  [[nodiscard]] const Affixes& affixes() const { return affixes_; }
  void setAffixes(Affixes affixes) { affixes_ = std::move(affixes); }
  /// The context model that is stored in the lexicon's file, or null.
  [[nodiscard]] const std::shared_ptr<const ContextModel>& contextModel() const {
    return contextModel_;
  }
  [[nodiscard]] const std::string& contextModelBytes() const { return contextModelBytes_; }
  /// `bytes` are the contents of a .context file.
  void setContextModel(std::string bytes);

  /// Sorted by folded letter.
  [[nodiscard]] std::span<const Letter> alphabet() const { return alphabet_.letters(); }
  [[nodiscard]] const Trie& trie() const { return trie_; }
  [[nodiscard]] const LexiconMetadata& metadata() const { return metadata_; }

 private:
  Lexicon() = default;
  void buildIndex(const Unicode& unicode);

  LexiconMetadata metadata_;
  Columns words_;
  std::vector<bool> acronyms_;
  Alphabet alphabet_;
  Trie trie_;
  Affixes affixes_;
  std::string contextModelBytes_;
  std::shared_ptr<const ContextModel> contextModel_;
};

}  // namespace anyswipe
