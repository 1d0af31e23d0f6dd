#include "core/lexicon/context/builder/context_writer.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/varint.h"
#include "core/text/letters.h"

namespace anyswipe {

ContextBlocks encodeContextWords(const ContextParameters& parameters,
                                 std::u32string_view letterCases) {
  constexpr std::size_t kMaxPrefixLength = 255;
  std::string prefixLengths;
  std::string suffixes;
  std::string lowBytes;
  std::string highBytes;
  std::string_view previous;
  for (std::size_t word = 0; word < parameters.vocabulary.size(); ++word) {
    const std::string_view spelling =
        parameters.vocabulary.spelling(static_cast<ContextWord>(word));
    const auto prefixLength = std::ranges::mismatch(spelling, previous).in1 - spelling.begin();
    prefixLengths += static_cast<char>(prefixLength);
    (suffixes += spelling.substr(prefixLength)) += '\n';
    previous = spelling.substr(0, kMaxPrefixLength);
    lowBytes += static_cast<char>(parameters.classes.byWord[word] % 256);
    highBytes += static_cast<char>(parameters.classes.byWord[word] / 256);
  }
  return {toUtf8(letterCases),
          prefixLengths,
          suffixes,
          {parameters.wordCosts.begin(), parameters.wordCosts.end()},
          lowBytes,
          highBytes,
          {parameters.classCosts.begin(), parameters.classCosts.end()}};
}

ContextBlocks encodeContextTable(const ContextTable& table) {
  std::string shape(1, table.predictsClass ? '\1' : '\0');
  for (const ContextSlot slot : table.slots) {
    shape += static_cast<char>(2 * slot.index + (slot.isClass ? 1 : 0));
  }
  std::string keys;
  std::string counts;
  std::string columns;
  for (std::size_t row = 0; row < table.keys.size(); ++row) {
    appendVarint(keys, table.keys[row] - (row == 0 ? 0 : table.keys[row - 1]));
    const std::uint32_t start = table.entryOffsets[row];
    appendVarint(counts, table.entryOffsets[row + 1] - start);
    for (std::uint32_t entry = start; entry < table.entryOffsets[row + 1]; ++entry) {
      appendVarint(columns, table.columns[entry] - (entry == start ? 0 : table.columns[entry - 1]));
    }
  }
  return {shape,  keys,    {table.biases.begin(), table.biases.end()},
          counts, columns, {table.weights.begin(), table.weights.end()}};
}

double estimateCompressedSize(const ContextBlocks& blocks) {
  double bitCount = 0;
  for (const std::string& block : blocks) {
    std::array<double, 256> counts{};
    for (const char byte : block) ++counts[static_cast<std::uint8_t>(byte)];
    for (const double count : counts) {
      if (count > 0) bitCount += count * std::log2(static_cast<double>(block.size()) / count);
    }
  }
  return bitCount / 8;
}

std::string writeContextFile(const ContextParameters& parameters, std::u32string_view letterCases) {
  BinaryWriter file;
  for (const std::string& block : encodeContextWords(parameters, letterCases)) {
    file.writeBlock(block);
  }
  for (const ContextTable& table : parameters.tables) {
    for (const std::string& block : encodeContextTable(table)) file.writeBlock(block);
  }
  file.writeBlock({});
  return file.serialize(kContextFormat);
}

}  // namespace anyswipe
