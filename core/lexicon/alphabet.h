#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/lexicon/trie.h"
#include "core/text/unicode.h"

namespace anyswipe {

struct Letter {
  char32_t folded = 0;
  /// The letter whose key may be swiped instead, such as e for é. Equals `folded` if there is none.
  char32_t base = 0;
};

/// The distinct letters of a text. Caches the Unicode properties that a lexicon needs, so that each
/// letter is looked up once.
class Alphabet {
 public:
  /// The properties of a character as it appears in the text, before folding.
  struct Character {
    char32_t folded = 0;
    bool isCapital = false;
    std::uint8_t symbolCount = 0;
    std::array<Symbol, 3> symbols{};

    /// The symbol of `folded`, or the symbols of its jamo if it is a Korean syllable.
    [[nodiscard]] std::span<const Symbol> path() const { return {symbols.data(), symbolCount}; }
  };

  Alphabet() = default;
  /// `text` must be valid UTF-8. Its letters are folded with the case rules of `language`.
  Alphabet(std::string_view text, const Unicode& unicode, std::string_view language);

  /// Sorted by folded letter, and indexed by symbol.
  [[nodiscard]] std::span<const Letter> letters() const { return letters_; }
  [[nodiscard]] std::optional<Symbol> findSymbol(char32_t folded) const;
  /// `unfolded` must occur in the text that was passed to the constructor.
  [[nodiscard]] const Character& getCharacter(char32_t unfolded) const {
    return characters_[characterIndex_[unfolded]];
  }
  /// The symbols that a path may have instead of `symbol`: none for a skippable character, and two
  /// for a letter such as ß or ㅘ. Is nullopt if `symbol` is in every path.
  [[nodiscard]] const std::optional<std::vector<Symbol>>& getReplacement(Symbol symbol) const {
    return replacements_[symbol];
  }

 private:
  std::vector<Letter> letters_;
  std::vector<std::optional<std::vector<Symbol>>> replacements_;  // by symbol
  std::vector<Character> characters_;
  std::vector<std::uint32_t> characterIndex_;  // by code point
};

}  // namespace anyswipe
