#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/lexicon/context/builder/text_corpus.h"
#include "core/lexicon/context/context_vocabulary.h"

namespace anyswipe {

/// The words and patterns of a context model, and how a corpus maps to them.
struct ModelVocabulary {
  ContextVocabulary words;
  std::u32string letterCases;

  // Indexed by ContextWord.
  /// Negated log probabilities, in units of kNatsPerContextStep.
  std::vector<std::uint8_t> costs;
  /// The pattern that would stand for the word if the model lacked it.
  std::vector<ContextWord> patterns;
  /// Whether a word of comparable frequency has the same swipe, as "to" and "too" have.
  std::vector<bool> isAmbiguous;

  // Indexed by corpus word.
  std::vector<ContextWord> targets;
  std::vector<ContextWord> historyWords;
};

/// Selects up to `maxWordCount` frequent words of `corpus`, and the patterns of its other words.
ModelVocabulary selectModelVocabulary(const TextCorpus& corpus, std::size_t maxWordCount,
                                      const Unicode& unicode);

/// Returns −ln `probability` in units of kNatsPerContextStep, below kUnpredictableWord.
std::uint8_t quantizeCost(double probability);

}  // namespace anyswipe
