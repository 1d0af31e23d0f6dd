#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/lexicon/lexicon.h"
#include "core/text/tokens.h"

namespace anyswipe {

/// The texts that donors swipe. A set is immutable, so a swipe refers to its prompt by item index.
struct PromptSet {
  static constexpr std::size_t kMaxItemCount = 200'000;
  /// In characters.
  static constexpr std::size_t kMaxItemLength = 300;

  /// If false, the items are single words, most frequent first, and a prompt has several of them.
  bool isSentences = true;
  std::string language;
  std::string source;
  std::string license;
  /// In Unicode NFC, with single spaces between tokens.
  std::vector<std::string> items;
};

/// Returns the document of docs/reference/collector-api.md. Equal sets give identical bytes.
std::string writePromptSet(const PromptSet& set);
PromptSet readPromptSet(std::string_view text);

/// Whether `text` is one word of letters, apostrophes and hyphens. This excludes the addresses and
/// numbers that a personal word list may contain.
bool isPlainWord(std::string_view text, const Unicode& unicode);

/// Blocks words that a lexicon marks as offensive, and the words of a blocklist.
class PromptFilter {
 public:
  /// `lexicon` may be null. `blocklist` has whitespace-separated words and # comments; a word that
  /// ends in * is a prefix. `lexicon` and `unicode` must outlive this.
  PromptFilter(const Lexicon* lexicon, std::string_view blocklist, const Unicode& unicode);

  [[nodiscard]] bool allows(std::string_view text) const;

 private:
  const Lexicon* lexicon_;
  const Unicode& unicode_;
  std::vector<std::u32string> blockedWords_;
  std::vector<std::u32string> blockedPrefixes_;
};

/// Returns the lexicon's most frequent words, without acronyms and words that `filter` blocks.
PromptSet makeWordPromptSet(const Lexicon& lexicon, const PromptFilter& filter);

}  // namespace anyswipe
