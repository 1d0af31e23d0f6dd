#pragma once

#include <string_view>
#include <vector>

namespace anyswipe {

/// Returns the Levenshtein distance from `text` to each prefix of `reference`, by prefix length.
std::vector<std::size_t> computePrefixDistances(std::u32string_view text,
                                                std::u32string_view reference);

/// The shortest single replacement that changes one text into another.
struct Replacement {
  std::size_t offset = 0;
  std::size_t erasedCount = 0;
  std::size_t insertedCount = 0;
};

/// Strips the longest common prefix of `before` and `after`, and then their longest common suffix.
Replacement findReplacement(std::u32string_view before, std::u32string_view after);

}  // namespace anyswipe
