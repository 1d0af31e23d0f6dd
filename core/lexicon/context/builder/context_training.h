#pragma once

#include <string>
#include <vector>

#include "core/lexicon/context/builder/progress.h"
#include "core/lexicon/context/builder/text_corpus.h"
#include "core/text/unicode.h"

namespace anyswipe {

struct ContextTrainingOptions {
  /// The approximate limit of the file's size after gzip.
  std::size_t maxCompressedBytes = 600'000;
  /// Spellings that ContextModel::predictWords must not return.
  std::vector<std::string> unpredictableWords = {};
  /// Multiplies the gains of words with the same swipe when the tables are pruned, because only
  /// context can decide between them. At least 1.
  float ambiguousWordPriority = 8;
};

/// Returns the contents of a .context file.
std::string trainContextModel(const TextCorpus& corpus, const Unicode& unicode,
                              const ContextTrainingOptions& options = {},
                              const BuildProgressCallback& onProgress = {});

}  // namespace anyswipe
