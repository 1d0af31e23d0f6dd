#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/lexicon/word_lists/table_schema.h"
#include "core/lexicon/word_lists/word_list.h"

namespace anyswipe {

/// Reports a count in an unsupported notation, such as 12K. Unlike other invalid lines, its line
/// must not be skipped, because it is the most frequent words that have such counts.
class CountFormatError : public Error {
 public:
  using Error::Error;
};

/// Parses the rows of a delimited word list, with or without counts.
class PlainListParser {
 public:
  PlainListParser(TableSchema schema, const Unicode& unicode)
      : schema_(std::move(schema)), unicode_(&unicode) {}

  void read(std::string_view line);
  [[nodiscard]] std::size_t size() const { return list_.entries.size(); }
  WordList finish() &&;

 private:
  /// The value column as parsed with `decimalMark`. It is invalid once any cell fails to parse.
  struct ParsedColumn {
    char decimalMark;
    bool isValid = true;
    std::vector<double> values = {};
  };

  void checkSingleColumn(std::string_view line) const;
  void checkExtraCells(const Cells& cells) const;
  void appendValue(std::string_view cell);
  std::vector<double> takeValues();
  void rejectAmbiguousCounts(const std::vector<double>& values) const;

  TableSchema schema_;
  const Unicode* unicode_;
  WordList list_;
  std::array<ParsedColumn, 2> parsedColumns_{{{'.'}, {','}}};
  /// The first cell whose value depends on the decimal mark, such as 12.000.
  std::string ambiguousCell_;
};

}  // namespace anyswipe
