#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/unicode.h"

namespace anyswipe {

using ContextWord = std::uint16_t;

/// Maps spellings to the words of a context model. A spelling that the model lacks maps to a
/// pattern: a word such as "*ing", "^*son" or "l'*", where ^ is a capital and * is any letters.
class ContextVocabulary {
 public:
  static constexpr std::size_t kMaxSize = 65'535;
  /// The first words of a version 2 model, whose other words are sorted by descending frequency.
  static constexpr ContextWord kSentenceStart = 0;
  static constexpr ContextWord kComma = 1;
  static constexpr ContextWord kCode = 2;
  static constexpr ContextWord kUnknown = 3;

  ContextVocabulary() = default;
  /// `lines` holds at most kMaxSize spellings, each followed by a line feed. `letterCases` holds
  /// each capital, followed by its lowercase letter.
  ContextVocabulary(std::string lines, std::u32string_view letterCases);

  [[nodiscard]] std::size_t size() const { return offsets_.size() - 1; }
  [[nodiscard]] std::string_view spelling(ContextWord word) const {
    return {lines_.data() + offsets_[word], lines_.data() + offsets_[word + 1] - 1};
  }

  [[nodiscard]] std::optional<ContextWord> findExact(std::string_view spelling) const {
    return findWord(spelling, false);
  }
  /// Like findExact, but "dont" also finds "don't", unless it is a word itself.
  [[nodiscard]] std::optional<ContextWord> findIgnoringApostrophes(std::string_view spelling) const;
  /// Returns the word that is spelled `spelling`, or else its pattern.
  [[nodiscard]] ContextWord findTarget(std::string_view spelling) const;
  /// Like findTarget, but first tries the word in another case, with apostrophes, and its last part
  /// ("homme" for "l'homme"). If `isInitial`, a capital is no evidence of the word's case.
  [[nodiscard]] ContextWord findHistoryWord(std::string_view spelling, bool isInitial,
                                            const Unicode& unicode) const;
  /// Returns a far more frequent word that adds a capital or apostrophes to `word` ("I" for "i"),
  /// or else `word`.
  [[nodiscard]] ContextWord findUsualSpelling(ContextWord word) const;
  /// Returns the most specific pattern of `spelling` that is a word, or else kUnknown.
  [[nodiscard]] ContextWord findPattern(std::string_view spelling) const;
  /// Returns every pattern of `spelling`, most specific first.
  [[nodiscard]] std::vector<std::string> listPatterns(std::string_view spelling) const;

 private:
  [[nodiscard]] std::optional<ContextWord> findWord(std::string_view spelling,
                                                    bool addsApostrophes) const;
  [[nodiscard]] std::optional<ContextWord> findInAnyCase(std::u32string letters,
                                                         const Unicode& unicode) const;
  [[nodiscard]] bool isCapitalized(std::string_view spelling) const;
  /// Calls `visit` with each pattern of `spelling`, until it returns true.
  void visitPatterns(std::string_view spelling, const auto& visit) const;

  std::string lines_;
  std::vector<std::uint32_t> offsets_{0};
  /// A hash table of word indices, with linear probing.
  std::vector<ContextWord> slots_;
  std::u32string capitals_;
  std::u32string lowercaseLetters_;
};

}  // namespace anyswipe
