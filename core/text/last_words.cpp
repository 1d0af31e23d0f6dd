#include "core/text/last_words.h"

#include <ranges>

#include "core/text/letters.h"
#include "core/text/running_text.h"

namespace anyswipe {

std::vector<std::string> getLastWords(std::string_view text, std::size_t maxCount,
                                      const Unicode& unicode) {
  std::string buffer;
  const std::vector<TextToken> tokens = tokenizeLastSentence(text, buffer);
  std::vector<std::string> words;
  for (const TextToken& token : std::views::reverse(tokens)) {
    if (words.size() == maxCount) return words;
    if (token.kind == TextToken::Kind::kSentenceEnd) {
      words.emplace_back(kSentenceStart);
      return words;
    }
    if (token.kind != TextToken::Kind::kComma)
      words.push_back(toUtf8(foldText(token.text, unicode)));
  }
  if (words.size() < maxCount) words.emplace_back();
  return words;
}

}  // namespace anyswipe
