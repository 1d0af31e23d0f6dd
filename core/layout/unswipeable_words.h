#pragma once

#include <string>
#include <vector>

#include "core/layout/layout.h"
#include "core/lexicon/lexicon.h"

namespace anyswipe {

struct UnswipeableWords {
  struct Example {
    std::string word;
    /// The distinct letters of `word` that need a key, in order of occurrence.
    std::string missingLetters;
  };
  static constexpr std::size_t kMaxExampleCount = 10;

  std::size_t count = 0;
  /// Most frequent first. Offensive words are counted but not listed.
  std::vector<Example> examples;
};

/// Finds the words that no swipe on `layout` can produce, because each of their paths has a letter
/// without a key. Takes linear time in the size of the lexicon.
UnswipeableWords findUnswipeableWords(const Lexicon& lexicon, const Layout& layout);

}  // namespace anyswipe
