// Splits running text into words and punctuation. Training text and the text before the caret go
// through the same tokenizer, so that a context model is queried with the tokens that it counted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/unicode.h"

namespace anyswipe {

struct TextToken {
  enum class Kind : std::uint8_t {
    /// Includes inner apostrophes, hyphens and joiners: "l'homme" and "well-known" are one word.
    kWord,
    /// A token with a digit, a URL, an email address, a hashtag or a dotted abbreviation.
    kCode,
    /// A comma, semicolon or colon.
    kComma,
    /// A line break, or a sentence terminator of any script.
    kSentenceEnd,
  };

  Kind kind;
  std::string_view text;
  /// Whether a capital here may be due to the position: at the start of a sentence, or after a
  /// colon, quotation mark, bracket or dash.
  bool isInitial;
};

/// Skips whitespace, quotation marks, brackets, dashes, symbols and emoji.
class TextTokenizer {
 public:
  /// `text` must be valid UTF-8, and must outlive the tokens.
  explicit TextTokenizer(std::string_view text) : text_(text) {}

  /// Returns nullopt at the end of the text.
  std::optional<TextToken> readToken();

 private:
  /// Returns the code point at byte `offset` and advances `offset`, or returns 0 at the end.
  [[nodiscard]] char32_t readCharacter(std::size_t& offset) const;
  [[nodiscard]] TextToken::Kind consumeWord();

  std::string_view text_;
  std::size_t offset_ = 0;
  char32_t previousCharacter_ = 0;
  bool isInitial_ = true;
  bool followsComma_ = false;
};

/// Returns the tokens of the last sentence of `text`, which may be invalid UTF-8. Only the last 256
/// bytes are read. The first token is a kSentenceEnd if the sentence starts within them. The tokens
/// point into `buffer`.
std::vector<TextToken> tokenizeLastSentence(std::string_view text, std::string& buffer);

/// Returns `word` in NFC, with ASCII apostrophes and hyphens, and without soft hyphens.
std::string normalizeWord(std::string_view word, const Unicode& unicode);

}  // namespace anyswipe
