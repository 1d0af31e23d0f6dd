#include "core/lexicon/word_lists/table_schema.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/lexicon/word_lists/table_sample.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"

namespace anyswipe {
namespace {

using ColumnIndices = std::vector<std::size_t>;
using SampleRows = std::span<const TableSample::Row>;

constexpr std::size_t kMaxPreambleRowCount = 10;

std::string quoteCell(std::string_view cell) {
  constexpr std::size_t kMaxLetterCount = 30;
  return "\"" + toUtf8(toCodePoints(cell).substr(0, kMaxLetterCount)) + "\"";
}

std::ptrdiff_t countFilledCells(const Cells& cells) {
  return std::ssize(cells) - std::ranges::count(cells, "");
}

bool startsWithDigit(std::string_view cell) { return cell.find_first_of("0123456789") == 0; }

/// Whether the values of `column` increase by one per row. Non-numeric cells are ignored.
bool isConsecutive(SampleRows rows, std::size_t column) {
  std::optional<double> offset;
  std::size_t numberCount = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Cells& cells = rows[index].cells;
    const auto number = column < cells.size() ? parseNumber(cells[column]) : std::nullopt;
    if (!number) continue;
    if (!offset) offset = *number - static_cast<double>(index);
    if (*number != *offset + static_cast<double>(index)) return false;
    ++numberCount;
  }
  return numberCount >= 2;
}

class SchemaInference {
 public:
  SchemaInference(std::string_view text, const Unicode& unicode)
      : unicode_(&unicode), sample_(sampleTable(text, unicode)), dataRows_(sample_.leadingRows) {
    schema_.separator = sample_.separator;
    schema_.acceptsAmbiguity = stripByteOrderMark(text).starts_with(kFirstColumnsDirective);
    for (std::size_t index = 0; index < sample_.columns.size(); ++index) {
      const TableSample::Column& column = sample_.columns[index];
      if (!column.isEmpty) (column.isNumeric ? numericColumns_ : textColumns_).push_back(index);
    }
  }

  TableSchema infer() && {
    if (textColumns_.empty() && numericColumns_.empty()) return schema_;
    skipPreamble();
    schema_.columnCount = schema_.header.empty() ? sample_.columns.size() : schema_.header.size();
    schema_.wordColumn = chooseWordColumn();
    chooseValueColumn();
    schema_.description = describeChoice();
    return std::move(schema_);
  }

 private:
  [[nodiscard]] bool hasRoleName(const Cells& cells, ColumnRole minRole) const {
    return std::ranges::any_of(cells, [&](std::string_view name) {
      return classifyColumnName(name, *unicode_) >= minRole;
    });
  }

  [[nodiscard]] bool isHeader(const Cells& cells) const {
    if (countFilledCells(cells) < 2 || std::ranges::any_of(cells, startsWithDigit)) return false;
    if (schema_.separator == ' ' && cells.size() != sample_.columns.size()) return false;
    return !numericColumns_.empty() || hasRoleName(cells, ColumnRole::kWord);
  }

  /// A title has several words. A single word is an entry, even if it lacks its count.
  [[nodiscard]] bool isTitle(const Cells& cells) const {
    const std::string_view last = cells.back();
    if (last.size() <= 5 && last.starts_with("sep=")) return true;  // Excel's separator line
    if (schema_.separator == kNoSeparator) {
      // In a list with no counts, a line of several words is normally a phrase.
      return last.contains(' ') &&
             (last.ends_with(':') || toCodePoints(last).size() > limits::kMaxWordLength);
    }
    if (isNumeric(last.substr(last.find_last_of(" \t,;|") + 1))) return false;
    const bool isPhrase = schema_.separator == ' '
                              ? cells.size() > 1 && cells.size() != sample_.columns.size()
                              : last.contains(' ') && countFilledCells(cells) == 1;
    return isPhrase && (numericColumns_.empty() || !sample_.matchesColumnTypes(cells));
  }

  /// Whether `cells` is a data row, which ends the search for a header.
  [[nodiscard]] bool isDataRow(const Cells& cells) const {
    const bool hasPhrase = std::ranges::any_of(cells, [](auto cell) { return cell.contains(' '); });
    return cells.size() == sample_.columns.size() && !hasPhrase && !isHeader(cells) &&
           !isTitle(cells) && sample_.matchesColumnTypes(cells);
  }

  void skipPreamble() {
    std::size_t preambleRowCount = 0;
    for (std::size_t index = 0; index < std::min(dataRows_.size(), kMaxPreambleRowCount); ++index) {
      const Cells& cells = dataRows_[index].cells;
      if (isDataRow(cells)) break;
      if (isHeader(cells)) {
        schema_.header = cells;
        preambleRowCount = index + 1;
        // A row that names no value column may still be a title above the header.
        if (numericColumns_.empty() || hasRoleName(cells, ColumnRole::kCount)) break;
      } else if (index == preambleRowCount && schema_.header.empty() && isTitle(cells)) {
        ++preambleRowCount;
      }
    }
    if (preambleRowCount == 0) return;
    schema_.lastPreambleLine = dataRows_[preambleRowCount - 1].lineNumber;
    dataRows_ = dataRows_.subspan(preambleRowCount);
  }

  /// If the header gives `role` to several columns, prefers the one with the role's canonical name.
  [[nodiscard]] std::optional<std::size_t> findNamedColumn(ColumnRole role) const {
    ColumnIndices matches;
    for (std::size_t index = 0; index < schema_.header.size(); ++index) {
      if (classifyColumnName(schema_.header[index], *unicode_) == role) matches.push_back(index);
    }
    ColumnIndices exactMatches = matches;
    std::erase_if(exactMatches, [&](std::size_t index) {
      return toAsciiLowerCase(schema_.header[index]) != getRoleName(role);
    });
    if (exactMatches.size() == 1) return exactMatches.front();
    if (matches.size() > 1) rejectAmbiguity(matches, getRoleName(role));
    return matches.empty() ? std::nullopt : std::optional(matches.front());
  }

  [[nodiscard]] std::size_t chooseWordColumn() const {
    if (const auto named = findNamedColumn(ColumnRole::kWord)) return *named;
    if (textColumns_.empty()) {
      throw Error(formatCompact("the word list has no column of words, only numbers: {}",
                                describeColumns(numericColumns_)));
    }
    const std::size_t first = textColumns_.front();
    const auto competesWithFirst = [&](std::size_t index) {
      // With spaces as separators, adjacent text columns may be the halves of a phrase.
      return numericColumns_.empty() || (schema_.separator == ' ' && index == first + 1) ||
             sample_.columns[index].distinctCount > 2 * sample_.columns[first].distinctCount;
    };
    if (std::any_of(textColumns_.begin() + 1, textColumns_.end(), competesWithFirst)) {
      rejectAmbiguity(textColumns_, "word");
    }
    return first;
  }

  void chooseValueColumn() {
    const auto selectColumn = [&](std::size_t column, ColumnRole role) {
      schema_.valueColumn = column;
      schema_.valueRole = role;
    };
    for (const ColumnRole role : {ColumnRole::kCount, ColumnRole::kZipf, ColumnRole::kRank}) {
      if (const auto named = findNamedColumn(role)) return selectColumn(*named, role);
    }
    ColumnIndices candidates;
    for (const std::size_t column : numericColumns_) {
      if (column == schema_.wordColumn) continue;
      if (isConsecutive(dataRows_, column)) {
        selectColumn(column, ColumnRole::kRowNumber);
      } else {
        candidates.push_back(column);
      }
    }
    if (candidates.empty()) return;
    // A column with an unknown header name, such as "length", must not be assumed to be a count.
    if (candidates.size() > 1 || !schema_.header.empty()) rejectAmbiguity(candidates, "count");
    const bool startsWithRanks = candidates.size() > 1 && !dataRows_.empty() &&
                                 candidates.front() == 0 && dataRows_.front().cells.front() == "1";
    selectColumn(candidates[startsWithRanks ? 1 : 0], ColumnRole::kCount);
  }

  [[nodiscard]] std::string describeColumns(const ColumnIndices& indices) const {
    constexpr std::size_t kMaxNamedColumnCount = 8;
    std::string text;
    for (const std::size_t index :
         std::span(indices).first(std::min(indices.size(), kMaxNamedColumnCount))) {
      const bool isNamed = index < schema_.header.size() && !schema_.header[index].empty();
      text += formatCompact(
          "{}column {} ({}{})", text.empty() ? "" : ", ", index + 1, isNamed ? "" : "such as ",
          quoteCell(isNamed ? schema_.header[index] : sample_.columns[index].example));
    }
    return text;
  }

  void rejectAmbiguity(const ColumnIndices& candidates, std::string_view roleName) const {
    if (schema_.acceptsAmbiguity) return;
    const auto splitRow =
        std::ranges::find_if(dataRows_, hasSplitDigitGroup, &TableSample::Row::cells);
    const bool isRagged = std::ranges::any_of(dataRows_, [&](const TableSample::Row& row) {
      return row.cells.size() != sample_.columns.size();
    });
    if (splitRow != dataRows_.end() && isRagged) {
      throw Error(
          formatCompact("line {} of the word list: {}", splitRow->lineNumber, kSplitCountMessage));
    }
    throw Error(formatCompact(
        "the word list does not say which column is the {}; it could be {}. In a header on the "
        "first line, name one column \"word\" and one \"count\", \"zipf\" or \"rank\"",
        roleName, describeColumns(candidates)));
  }

  [[nodiscard]] std::string describeChoice() const {
    const auto describe = [&](ColumnRole role, std::size_t column) {
      const bool isNamed = column < schema_.header.size() && !schema_.header[column].empty();
      return formatCompact("{} in column {}{}", getRoleName(role), column + 1,
                           isNamed ? " (" + quoteCell(schema_.header[column]) + ")" : "");
    };
    std::string text = describe(ColumnRole::kWord, schema_.wordColumn);
    if (schema_.valueRole != ColumnRole::kNone) {
      text += ", " + describe(schema_.valueRole, schema_.valueColumn);
    }
    if (schema_.lastPreambleLine > 0) {
      text += formatCompact(", from line {}", schema_.lastPreambleLine + 1);
    }
    return text;
  }

  const Unicode* unicode_;
  TableSample sample_;
  SampleRows dataRows_;
  ColumnIndices textColumns_;
  ColumnIndices numericColumns_;
  TableSchema schema_;
};

}  // namespace

TableSchema inferTableSchema(std::string_view text, const Unicode& unicode) {
  return SchemaInference(text, unicode).infer();
}

}  // namespace anyswipe
