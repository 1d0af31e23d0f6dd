#pragma once

#include <string_view>
#include <vector>

#include "core/lexicon/word_lists/table_cells.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// A bounded sample of a delimited text, from which the type of each column is inferred.
struct TableSample {
  struct Row {
    std::size_t lineNumber = 0;
    Cells cells;
  };
  struct Column {
    bool isEmpty = true;
    bool isNumeric = false;
    std::size_t distinctCount = 0;
    std::string_view example;
  };

  char separator = kNoSeparator;
  /// The first rows, including any title and header.
  std::vector<Row> leadingRows;
  /// One entry per cell of a row of the most common width. Types are inferred from rows sampled
  /// across the whole text.
  std::vector<Column> columns;

  /// Whether `cells` has a number in each numeric column.
  [[nodiscard]] bool matchesColumnTypes(const Cells& cells) const;
};

TableSample sampleTable(std::string_view text, const Unicode& unicode);

}  // namespace anyswipe
