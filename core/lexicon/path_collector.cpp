#include "core/lexicon/path_collector.h"

#include <algorithm>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"

namespace anyswipe {
namespace {

/// Limits a word to 8 paths. The third and all later replaceable symbols share one bit of the mask.
constexpr std::size_t kMaxMaskBitCount = 3;
constexpr std::size_t kMaxTotalPathLength = limits::kMaxLexiconWordCount * limits::kMaxWordLength;

}  // namespace

PathCollector::PathCollector(const Alphabet& alphabet, std::size_t wordCount,
                             std::size_t letterCount)
    : alphabet_(alphabet) {
  paths_.reserve(wordCount + wordCount / 8);
  symbols_.reserve(letterCount + letterCount / 8);
}

void PathCollector::add(WordId word, std::span<const Alphabet::Character* const> characters) {
  const auto begin = static_cast<std::uint32_t>(symbols_.size());
  replaceable_.clear();
  for (const Alphabet::Character* character : characters) {
    for (const Symbol symbol : character->path()) {
      symbols_.push_back(symbol);
      if (alphabet_.getReplacement(symbol) && !std::ranges::contains(replaceable_, symbol))
        replaceable_.push_back(symbol);
    }
  }
  const Trie::Path mainPath{begin, static_cast<std::uint32_t>(symbols_.size()), word};
  paths_.push_back(mainPath);
  for (unsigned mask = 1; mask < 1U << std::min(replaceable_.size(), kMaxMaskBitCount); ++mask)
    addVariant(mainPath, mask);
  if (symbols_.size() > kMaxTotalPathLength) {
    throw Error(formatCompact("the paths of the words have more letters than the limit of {}",
                              kMaxTotalPathLength));
  }
}

void PathCollector::addVariant(Trie::Path mainPath, unsigned replacedMask) {
  const auto begin = static_cast<std::uint32_t>(symbols_.size());
  for (std::uint32_t i = mainPath.begin; i < mainPath.end; ++i) {
    const Symbol symbol = symbols_[i];
    const std::size_t index = std::ranges::find(replaceable_, symbol) - replaceable_.begin();
    const bool isReplaced = index < replaceable_.size() &&
                            (replacedMask >> std::min(index, kMaxMaskBitCount - 1) & 1U) != 0;
    if (!isReplaced) {
      symbols_.push_back(symbol);
    } else if (const auto& replacement = alphabet_.getReplacement(symbol)) {
      for (const Symbol component : *replacement) symbols_.push_back(component);
    }
  }
  const auto end = static_cast<std::uint32_t>(symbols_.size());
  if (end > begin) paths_.push_back({begin, end, mainPath.word});
}

Trie PathCollector::buildTrie(std::span<const std::uint8_t> frequencies) && {
  std::vector<char32_t> bases;
  for (const Letter& letter : alphabet_.letters()) bases.push_back(letter.base);
  return {std::move(paths_), symbols_, frequencies, bases};
}

}  // namespace anyswipe
