// The body of a version 2 .context file is a sequence of blocks. Log probabilities are negated, and
// like weights are bytes in units of kNatsPerContextStep.
//
//   letter cases        each capital and its lowercase letter, in UTF-8
//   prefix lengths      per word, a byte: the number of bytes shared with the previous spelling
//   spellings           per word, its other bytes and a line feed
//   word probabilities  per word, a log probability, or kUnpredictableWord
//   word classes        two blocks: per word, the low byte, and then the high byte
//   class probabilities per class, a log probability
//
// Each table then has six blocks, and an empty block ends the file.
//
//   shape        1 if the columns are classes, else 0; then per slot, 2 × index + isClass
//   keys         per row, a delta-coded varint
//   biases       per row, a signed byte
//   entry counts per row, a varint
//   columns      per entry, a varint, delta-coded within the row
//   weights      per entry, a signed byte
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/binary_file.h"
#include "core/lexicon/context/context_table.h"
#include "core/lexicon/context/context_vocabulary.h"

namespace anyswipe {

inline constexpr BinaryFormat kContextFormat{
    .name = "context model", .signature = "\x89SWIPCTX", .version = 2};
/// Marks punctuation, patterns and other words that are never predicted.
inline constexpr std::uint8_t kUnpredictableWord = 255;

struct ContextParameters {
  /// True for version 1, whose words are folded, and which has neither patterns nor probabilities.
  bool isFolded = false;
  ContextVocabulary vocabulary;
  WordClasses classes;
  /// Negated log probabilities.
  std::vector<std::uint8_t> wordCosts;
  std::vector<std::uint8_t> classCosts;
  std::vector<ContextTable> tables;
};

/// Reads a file of any version, in time linear in its size.
ContextParameters readContextFile(std::string_view bytes);

}  // namespace anyswipe
