#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/lexicon/context/context_vocabulary.h"

namespace anyswipe {

inline constexpr std::size_t kContextLength = 4;
/// The tokens before a word, nearest first, padded with ContextVocabulary::kSentenceStart.
using ContextWindow = std::array<ContextWord, kContextLength>;

/// The unit of a context model's weights and log probabilities.
inline constexpr float kNatsPerContextStep = 0.25F;

struct WordClasses {
  static constexpr std::size_t kMaxCount = 1024;

  std::uint32_t count = 0;
  /// Indexed by ContextWord.
  std::vector<std::uint16_t> byWord;
};

/// A token of a ContextWindow, or its class.
struct ContextSlot {
  std::uint8_t index = 0;
  bool isClass = false;
};

/// A sparse matrix of weights. The values of `slots` select a row, and the next word or its class
/// selects a column.
struct ContextTable {
  std::vector<ContextSlot> slots;
  bool predictsClass = false;

  // Indexed by row, in the order of the keys.
  std::vector<std::uint32_t> keys = {};
  /// Added to the weight of every column, listed or not.
  std::vector<std::int8_t> biases = {};
  std::vector<std::uint32_t> entryOffsets = {0};

  // Indexed by entry, and sorted by column within a row.
  std::vector<std::uint16_t> columns = {};
  std::vector<std::int16_t> weights = {};

  [[nodiscard]] std::uint32_t computeKey(const ContextWindow& window,
                                         const WordClasses& classes) const {
    std::uint32_t key = 0;
    for (const ContextSlot slot : slots) {
      const ContextWord word = window[slot.index];
      key = slot.isClass ? key * classes.count + classes.byWord[word]
                         : key * static_cast<std::uint32_t>(classes.byWord.size()) + word;
    }
    return key;
  }

  [[nodiscard]] std::optional<std::uint32_t> findRow(std::uint32_t key) const {
    const auto found = std::ranges::lower_bound(keys, key);
    if (found == keys.end() || *found != key) return std::nullopt;
    return static_cast<std::uint32_t>(found - keys.begin());
  }

  /// Returns the sum of the row's bias and the entry's weight, if there is an entry.
  [[nodiscard]] int getWeight(std::uint32_t row, std::optional<std::uint16_t> column) const {
    if (!column) return biases[row];
    const auto end = columns.begin() + entryOffsets[row + 1];
    const auto found = std::lower_bound(columns.begin() + entryOffsets[row], end, *column);
    return biases[row] + (found != end && *found == *column ? weights[found - columns.begin()] : 0);
  }

  void addEntry(std::uint16_t column, int weight) {
    columns.push_back(column);
    weights.push_back(static_cast<std::int16_t>(weight));
  }

  /// Makes a row of the entries that were added since the last row.
  void endRow(std::uint32_t key, std::int8_t bias) {
    keys.push_back(key);
    biases.push_back(bias);
    entryOffsets.push_back(static_cast<std::uint32_t>(columns.size()));
  }
};

}  // namespace anyswipe
