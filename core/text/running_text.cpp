#include "core/text/running_text.h"

#include <utf8.h>

#include <algorithm>
#include <utility>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

using namespace std::string_view_literals;
using TokenKind = TextToken::Kind;

constexpr char32_t kSoftHyphen = U'\u00AD';

bool isInCodePointRange(char32_t character, char32_t first, char32_t last) {
  return character >= first && character <= last;
}

bool isSentenceTerminator(char32_t character) {
  return U".!?\n\r…\u037E։؟۔।॥።፧။។\u2028\u2029。！？"sv.contains(character);
}

bool isClauseSeparator(char32_t character) { return U",;:\u0387،؛፣၊、，"sv.contains(character); }

/// These are part of a word only between two word characters.
bool isWordJoiner(char32_t character) {
  return U"'-’\u2010\u2011\u00AD·׳״\u200C\u200D"sv.contains(character);
}

bool isDecimalDigit(char32_t c) {
  // The Indic scripts from Devanagari to Sinhala have their digits at one offset in each block.
  return isInCodePointRange(c, '0', '9') || isInCodePointRange(c, U'٠', U'٩') ||
         isInCodePointRange(c, U'۰', U'۹') ||
         (isInCodePointRange(c, 0x900, 0xDFF) && isInCodePointRange(c & 0x7FU, 0x66, 0x6F));
}

/// A call to Unicode::isLetter is too slow in a browser, so every non-ASCII character counts unless
/// it is known punctuation, or is in a block of symbols or emoji.
bool isLetterOrDigit(char32_t c) {
  if (c < 0xC0) return isInCodePointRange(c | 0x20U, 'a', 'z') || isInCodePointRange(c, '0', '9');
  if (c < 0x37E || isInCodePointRange(c, 0x388, 0x588)) return c != U'×' && c != U'÷';
  return !(isInCodePointRange(c, 0x2000, 0x2BFF) || isInCodePointRange(c, 0x2E00, 0x303F) ||
           isInCodePointRange(c, 0xFE00, 0xFE6F) || isInCodePointRange(c, 0x1F000, 0x1FFFF) ||
           U"־׳״٪٫٬\u061C\uFEFF\uFFFD"sv.contains(c) || isSentenceTerminator(c) ||
           isClauseSeparator(c));
}

bool isAsciiPunctuation(char32_t c) {
  return isInCodePointRange(c, '!', '~') && !isLetterOrDigit(c);
}

/// Whether `separator` continues a number, an address or an abbreviation: 3.5, 10:30, a@b, z.B.
bool continuesCode(char32_t before, char32_t separator, char32_t after, bool isFirstLetter) {
  if (isDecimalDigit(before) && isDecimalDigit(after)) return U".,:/٫٬"sv.contains(separator);
  if (separator == '.') return isInCodePointRange(after, 'a', 'z') || isFirstLetter;
  return separator == '@';
}

}  // namespace

char32_t TextTokenizer::readCharacter(std::size_t& offset) const {
  if (offset >= text_.size()) return 0;
  auto next = text_.begin() + static_cast<std::ptrdiff_t>(offset);
  const char32_t character = utf8::unchecked::next(next);
  offset = next - text_.begin();
  return character;
}

TokenKind TextTokenizer::consumeWord() {
  bool isAddress = previousCharacter_ == '@' || previousCharacter_ == '#';
  bool isCode = false;
  for (std::size_t length = 0;; ++length) {
    std::size_t end = offset_;
    char32_t character = readCharacter(end);
    if (!isLetterOrDigit(character)) {
      const char32_t separator = character;
      if (separator == ' ') break;
      isAddress = isAddress || text_.substr(offset_).starts_with("://");
      character = readCharacter(end);
      while (isWordJoiner(separator) ? isWordJoiner(character) && character > 0x7F
                                     : isAddress && isAsciiPunctuation(character)) {
        character = readCharacter(end);
      }
      if (!isLetterOrDigit(character)) break;
      // Hebrew acronyms are usually typed with an ASCII quotation mark.
      const bool isJoiner =
          isWordJoiner(separator) ||
          (separator == '"' && isInCodePointRange(previousCharacter_, U'א', U'ת'));
      if (continuesCode(previousCharacter_, separator, character, length == 1)) {
        isCode = true;
        isAddress = isAddress || !isDecimalDigit(character);
      } else if (!isJoiner && !(isAddress && isAsciiPunctuation(separator))) {
        break;
      }
    }
    isCode = isCode || isDecimalDigit(character);
    previousCharacter_ = character;
    offset_ = end;
  }
  return isCode || isAddress ? TokenKind::kCode : TokenKind::kWord;
}

std::optional<TextToken> TextTokenizer::readToken() {
  while (offset_ < text_.size()) {
    const std::size_t start = offset_;
    std::size_t end = start;
    const char32_t character = readCharacter(end);
    if (isLetterOrDigit(character)) {
      const TokenKind kind = consumeWord();
      followsComma_ = false;
      return TextToken{kind, text_.substr(start, offset_ - start),
                       std::exchange(isInitial_, false)};
    }
    offset_ = end;
    const char32_t previous = std::exchange(previousCharacter_, character);
    if (U" \t\u00A0\u202F"sv.contains(character)) continue;
    isInitial_ = isInitial_ || (character != ',' && character != U'،');
    const bool isGreekQuestionMark = character == ';' && isInCodePointRange(previous, U'Ά', U'ώ');
    const bool opensSentence = (character == U'¿' || character == U'¡') && !followsComma_;
    const std::string_view text = text_.substr(start, end - start);
    if (isSentenceTerminator(character) || isGreekQuestionMark || opensSentence) {
      return TextToken{TokenKind::kSentenceEnd, text, false};
    }
    if (isClauseSeparator(character) && !std::exchange(followsComma_, true)) {
      return TextToken{TokenKind::kComma, text, false};
    }
  }
  return std::nullopt;
}

std::vector<TextToken> tokenizeLastSentence(std::string_view text, std::string& buffer) {
  constexpr std::size_t kMaxTailBytes = 256;
  // The tail may start inside a UTF-8 sequence, and the caller's text may hold half of an emoji.
  buffer = utf8::replace_invalid(text.substr(text.size() - std::min(text.size(), kMaxTailBytes)));
  if (text.size() <= kMaxTailBytes) buffer.insert(0, 1, '\n');
  std::vector<TextToken> tokens;
  TextTokenizer tokenizer(buffer);
  while (const std::optional<TextToken> token = tokenizer.readToken()) {
    if (token->kind == TokenKind::kSentenceEnd) tokens.clear();
    tokens.push_back(*token);
  }
  return tokens;
}

std::string normalizeWord(std::string_view word, const Unicode& unicode) {
  std::u32string letters = toCodePoints(unicode.compose(word));
  std::erase(letters, kSoftHyphen);
  for (char32_t& letter : letters) {
    if (letter == U'’' || letter == U'ʼ') letter = '\'';
    if (letter == U'\u2010' || letter == U'\u2011') letter = '-';
  }
  return toUtf8(letters);
}

}  // namespace anyswipe
