#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/corpus/prompts/prompt_set.h"
#include "core/layout/layout.h"

namespace anyswipe {

struct PromptRequest {
  /// For a word set: whether each prompt should group words that are confusable on the layout.
  bool groupsConfusableWords = false;
  std::size_t count = 10;
  std::uint64_t seed = 1;
  /// The corpus's swipe count by item index. Items with fewer swipes are more likely to be chosen.
  std::map<std::size_t, std::size_t> swipeCounts = {};
};

struct Prompt {
  std::vector<std::size_t> items;
  /// The tokens to swipe, in order.
  std::vector<std::string> words;
};

struct PromptChoice {
  /// Fewer than requested, or none, if the layout can spell too few items.
  std::vector<Prompt> prompts;
  /// If the layout can spell no item: the letters that it lacks, the most frequent first.
  std::string missingLetters;
};

PromptChoice choosePrompts(const PromptSet& set, const Layout& layout, const PromptRequest& request,
                           const Unicode& unicode);

}  // namespace anyswipe
