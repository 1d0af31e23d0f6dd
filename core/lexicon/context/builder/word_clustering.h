#pragma once

#include <cstdint>
#include <span>

#include "core/lexicon/context/builder/context_samples.h"
#include "core/lexicon/context/builder/progress.h"

namespace anyswipe {

/// Assigns the words to `classCount` classes by the exchange algorithm (Kneser and Ney, 1993),
/// which maximizes the likelihood of a class bigram model. A rare word tends to join the classes of
/// words with the same entry in `patterns`. `samples` are as collectContextSamples returns them.
WordClasses clusterWords(std::span<const ContextSample> samples,
                         std::span<const ContextWord> patterns, std::uint32_t classCount,
                         const BuildProgressCallback& onProgress);

}  // namespace anyswipe
