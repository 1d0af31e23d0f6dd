#pragma once

#include <string>
#include <vector>

#include "collector/study/study_file.h"

namespace anyswipe::collector {

struct PromptDocument {
  std::string language;
  /// "sentences" or "words".
  std::string kind;
  std::string text;
};

/// Returns each language's operator-supplied sets, starter sentences and lexicon words, in that
/// order. Skipped lines add to `warnings`. Throws an Error if a language of `study` has no set.
std::vector<PromptDocument> buildPromptSets(const StudySettings& study,
                                            std::vector<std::string>& warnings);

}  // namespace anyswipe::collector
