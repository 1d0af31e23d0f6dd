#include "core/corpus/text_entry/text_difference.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace anyswipe {

std::vector<std::size_t> computePrefixDistances(std::u32string_view text,
                                                std::u32string_view reference) {
  std::vector<std::size_t> row(reference.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char32_t character : text) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < reference.size(); ++i) {
      const std::size_t distance =
          std::min({diagonal + (character == reference[i] ? 0 : 1), row[i] + 1, row[i + 1] + 1});
      diagonal = std::exchange(row[i + 1], distance);
    }
  }
  return row;
}

Replacement findReplacement(std::u32string_view before, std::u32string_view after) {
  const std::size_t offset = std::ranges::mismatch(before, after).in1 - before.begin();
  before.remove_prefix(offset);
  after.remove_prefix(offset);
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before.remove_suffix(1);
    after.remove_suffix(1);
  }
  return {offset, before.size(), after.size()};
}

}  // namespace anyswipe
