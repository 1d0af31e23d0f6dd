#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/lexicon/word_lists/column_names.h"
#include "core/lexicon/word_lists/table_cells.h"

namespace anyswipe {

/// Describes how to parse the rows of a plain word list.
struct TableSchema {
  char separator = kNoSeparator;
  /// The one-based number of the last title or header line, or 0 if there is none.
  std::size_t lastPreambleLine = 0;
  /// Empty if the list has no header.
  Cells header;
  std::size_t columnCount = 1;
  std::size_t wordColumn = 0;
  /// The column that frequencies come from. It is unused if `valueRole` is kNone.
  std::size_t valueColumn = 0;
  ColumnRole valueRole = ColumnRole::kNone;
  /// Whether the list starts with kFirstColumnsDirective.
  bool acceptsAmbiguity = false;
  /// A human-readable description of the selected columns, for the user to verify.
  std::string description;
};

/// A list that starts with this comment takes its first eligible columns where the choice is
/// ambiguous. The typing page adds it to lists that were stored before ambiguity was an error.
inline constexpr std::string_view kFirstColumnsDirective = "# anyswipe: use the first columns";

inline constexpr std::string_view kSplitCountMessage =
    "a count seems to be split at its thousands separator: write counts in plain digits";

/// Infers the schema of `text`. A header row, if present, determines the columns. Otherwise the
/// first text column holds the words, a column of consecutive integers is a row number, and a
/// single other numeric column is the count. An ambiguous table throws an Error that names the
/// candidate columns. The result holds views into `text`.
TableSchema inferTableSchema(std::string_view text, const Unicode& unicode);

}  // namespace anyswipe
