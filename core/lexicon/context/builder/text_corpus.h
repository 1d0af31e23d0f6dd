#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/lexicon/context/builder/progress.h"
#include "core/text/unicode.h"

namespace anyswipe {

struct TextSource {
  /// Valid UTF-8. A line break ends a sentence.
  std::string_view text;
  /// What each occurrence of a word adds to its count.
  float weight = 1;
  /// False if the text is all lowercase, so that its words take their case from the other sources.
  bool isCased = true;
};

struct CorpusWord {
  /// As normalizeWord returns it.
  std::string spelling;
  /// The sum of the weights of its occurrences.
  double weightedCount = 0;
  std::uint32_t count = 0;
  /// The number of occurrences that are evidence of its case: those that are not sentence-initial,
  /// in a heading, or in a source without case.
  std::uint32_t casedCount = 0;
  /// The index of the word with the highest `casedCount` that differs from this one only in case.
  std::uint32_t usualSpelling = 0;
};

/// Tokenized text. A word whose case is due to its position has its most frequent spelling.
struct TextCorpus {
  /// The first entries of `words` stand for the tokens that are not words, and have no spelling.
  static constexpr std::uint32_t kSentenceBoundary = 0;
  static constexpr std::uint32_t kComma = 1;
  static constexpr std::uint32_t kCode = 2;
  static constexpr std::uint32_t kFirstWord = 3;

  std::string language;
  std::vector<CorpusWord> words;
  /// Indices into `words`. The first and the last are kSentenceBoundary.
  std::vector<std::uint32_t> tokens;
  /// The weight of each token's source.
  std::vector<float> weights;
};

/// `language` is a code such as "tr", or empty. Takes time linear in the size of the sources.
TextCorpus tokenizeCorpus(std::span<const TextSource> sources, const Unicode& unicode,
                          std::string_view language, const BuildProgressCallback& onProgress = {});

}  // namespace anyswipe
