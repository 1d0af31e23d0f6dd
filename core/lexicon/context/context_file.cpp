#include "core/lexicon/context/context_file.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "core/base/varint.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxTableCount = 16;
constexpr std::size_t kMaxLetterCaseBytes = 16'384;

/// Consumes a varint from `bytes`, and returns its sum with `base`, which must be below `limit`.
std::uint32_t consumeDelta(std::string_view& bytes, std::uint64_t base, std::uint64_t limit,
                           const BinaryReader& file) {
  const std::uint64_t delta = consumeVarint(bytes).value_or(limit);
  file.require(delta < limit && base + delta < limit);
  return static_cast<std::uint32_t>(base + delta);
}

/// The blocks that hold a table's entries. Both versions encode them in the same way.
struct EntryBlocks {
  std::string_view counts;
  std::string_view columns;
  std::string_view weights;

  explicit EntryBlocks(BinaryReader& file)
      : counts(file.readBlock()), columns(file.readBlock()), weights(file.readBlock()) {}

  /// Consumes the entries of one row, and adds them to `table`.
  void consumeRow(ContextTable& table, std::size_t columnCount, const BinaryReader& file) {
    const std::uint32_t count = consumeDelta(counts, 0, weights.size() + 1, file);
    std::uint32_t column = 0;
    for (const char weight : weights.substr(0, count)) {
      column = consumeDelta(columns, column, columnCount, file);
      table.addEntry(static_cast<std::uint16_t>(column), static_cast<std::int8_t>(weight));
    }
    weights.remove_prefix(count);
  }
};

/// Version 1 is a back-off trigram model in five blocks: the lines of the vocabulary, a back-off
/// weight for each word and then for each bigram, and the entry blocks of those same histories. An
/// entry's weight replaces the lower orders, so it is converted to its difference from them.
ContextParameters readVersion1(BinaryReader& file) {
  const std::string_view lines = file.readBlock();
  std::string_view backoffs = file.readBlock();
  EntryBlocks entries(file);
  const auto wordCount = static_cast<std::uint32_t>(std::ranges::count(lines, '\n'));
  file.require(wordCount <= ContextVocabulary::kMaxSize);

  ContextTable bigrams{.slots = {{.index = 0}}};
  ContextTable trigrams{.slots = {{.index = 1}, {.index = 0}}};
  const auto readRow = [&](ContextTable& table, std::uint32_t key,
                           std::optional<std::uint32_t> bigramRow) {
    file.require(!backoffs.empty());
    const auto backoff = static_cast<std::int8_t>(backoffs.front());
    backoffs.remove_prefix(1);
    entries.consumeRow(table, wordCount, file);
    for (std::size_t entry = table.entryOffsets.back(); entry < table.columns.size(); ++entry) {
      const int lowerOrder = bigramRow ? bigrams.getWeight(*bigramRow, table.columns[entry]) : 0;
      table.weights[entry] = static_cast<std::int16_t>(table.weights[entry] - backoff - lowerOrder);
    }
    table.endRow(key, backoff);
  };
  for (std::uint32_t word = 0; word < wordCount; ++word) readRow(bigrams, word, std::nullopt);
  for (std::uint32_t first = 0; first < wordCount; ++first) {
    for (auto entry = bigrams.entryOffsets[first]; entry < bigrams.entryOffsets[first + 1];
         ++entry) {
      readRow(trigrams, first * wordCount + bigrams.columns[entry], bigrams.columns[entry]);
    }
  }
  file.require(backoffs.empty() && entries.weights.empty());

  ContextParameters parameters;
  parameters.isFolded = true;
  parameters.vocabulary = ContextVocabulary(std::string(lines), {});
  parameters.classes.byWord.resize(wordCount);
  parameters.tables.push_back(std::move(bigrams));
  parameters.tables.push_back(std::move(trigrams));
  return parameters;
}

ContextVocabulary readContextVocabulary(BinaryReader& file) {
  const std::string_view letterCases = file.readBlock();
  const std::string_view prefixLengths = file.readBlock();
  std::string_view suffixes = file.readBlock();
  file.require(letterCases.size() <= kMaxLetterCaseBytes && isUtf8(letterCases) &&
               prefixLengths.size() > ContextVocabulary::kUnknown &&
               prefixLengths.size() <= ContextVocabulary::kMaxSize);
  std::string lines;
  std::string spelling;
  for (const char byte : prefixLengths) {
    const auto prefixLength = static_cast<std::uint8_t>(byte);
    const std::size_t suffixLength = suffixes.find('\n');
    file.require(prefixLength <= spelling.size() && suffixLength != std::string_view::npos);
    spelling.resize(prefixLength);
    spelling += suffixes.substr(0, suffixLength);
    suffixes.remove_prefix(suffixLength + 1);
    (lines += spelling) += '\n';
  }
  file.require(isUtf8(lines));
  return {std::move(lines), toCodePoints(letterCases)};
}

ContextTable readContextTable(BinaryReader& file, std::string_view shape,
                              const WordClasses& classes) {
  file.require(shape.size() <= 1 + kContextLength);
  ContextTable table{.slots = {}, .predictsClass = shape.front() != 0};
  for (const char byte : shape.substr(1)) {
    const auto slot = static_cast<std::uint8_t>(byte);
    file.require(slot < 2 * kContextLength);
    table.slots.push_back({static_cast<std::uint8_t>(slot / 2), slot % 2 != 0});
  }
  std::string_view keys = file.readBlock();
  const std::string_view biases = file.readBlock();
  EntryBlocks entries(file);
  table.columns.reserve(entries.weights.size());
  table.weights.reserve(entries.weights.size());
  std::uint32_t key = 0;
  for (const char bias : biases) {
    key = consumeDelta(keys, key, std::numeric_limits<std::uint32_t>::max(), file);
    entries.consumeRow(table, table.predictsClass ? classes.count : classes.byWord.size(), file);
    table.endRow(key, static_cast<std::int8_t>(bias));
  }
  file.require(entries.weights.empty());
  return table;
}

ContextParameters readVersion2(BinaryReader& file) {
  ContextParameters parameters;
  parameters.vocabulary = readContextVocabulary(file);
  const std::string_view wordCosts = file.readBlock();
  const std::string_view lowBytes = file.readBlock();
  const std::string_view highBytes = file.readBlock();
  const std::string_view classCosts = file.readBlock();
  const std::size_t wordCount = parameters.vocabulary.size();
  file.require(wordCosts.size() == wordCount && lowBytes.size() == wordCount &&
               highBytes.size() == wordCount && classCosts.size() <= WordClasses::kMaxCount);
  parameters.wordCosts.assign(wordCosts.begin(), wordCosts.end());
  parameters.classCosts.assign(classCosts.begin(), classCosts.end());

  WordClasses& classes = parameters.classes;
  classes.count = static_cast<std::uint32_t>(classCosts.size());
  for (std::size_t word = 0; word < wordCount; ++word) {
    classes.byWord.push_back(static_cast<std::uint8_t>(lowBytes[word]) +
                             256 * static_cast<std::uint8_t>(highBytes[word]));
    file.require(classes.byWord.back() < classes.count);
  }
  for (std::string_view shape = file.readBlock(); !shape.empty(); shape = file.readBlock()) {
    file.require(parameters.tables.size() < kMaxTableCount);
    parameters.tables.push_back(readContextTable(file, shape, classes));
  }
  return parameters;
}

}  // namespace

ContextParameters readContextFile(std::string_view bytes) {
  BinaryReader file(bytes, kContextFormat);
  return file.version() < 2 ? readVersion1(file) : readVersion2(file);
}

}  // namespace anyswipe
