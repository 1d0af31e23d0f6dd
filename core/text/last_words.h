#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text/unicode.h"

namespace anyswipe {

/// The token that marks the start of a sentence in a list of words. No word has this spelling.
inline constexpr std::string_view kSentenceStart = ".";

/// Returns up to `maxCount` folded words from the end of `text`, last word first. Only the last 256
/// bytes are read. The list ends early with kSentenceStart at the start of `text`, a line break or
/// one of . ! ? It has at least one item, which is empty if those bytes hold neither a word nor a
/// sentence boundary.
std::vector<std::string> getLastWords(std::string_view text, std::size_t maxCount,
                                      const Unicode& unicode);

/// Returns the last folded word of `text`, or kSentenceStart.
inline std::string getLastWord(std::string_view text, const Unicode& unicode) {
  return getLastWords(text, 1, unicode).front();
}

}  // namespace anyswipe
