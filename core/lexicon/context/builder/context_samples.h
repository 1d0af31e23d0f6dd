#pragma once

#include <span>
#include <vector>

#include "core/lexicon/context/builder/model_vocabulary.h"
#include "core/lexicon/context/context_table.h"

namespace anyswipe {

/// A token of a corpus, and the tokens before it.
struct ContextSample {
  ContextWindow window;
  ContextWord target;
  float weight;
};

/// Returns the distinct samples of `corpus`, including those whose target is not a word, sorted by
/// the first token of their windows.
std::vector<ContextSample> collectContextSamples(const TextCorpus& corpus,
                                                 const ModelVocabulary& vocabulary);

/// A stable radix sort by the key that a table with `slots` computes.
void sortContextSamples(std::vector<ContextSample>& samples, std::span<const ContextSlot> slots,
                        const WordClasses& classes);

}  // namespace anyswipe
