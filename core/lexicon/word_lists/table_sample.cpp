#include "core/lexicon/word_lists/table_sample.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "core/lexicon/word_lists/column_names.h"
#include "core/lexicon/word_lists/line_reader.h"
#include "core/lexicon/word_lists/line_shapes.h"

namespace anyswipe {
namespace {

/// Omits the first few lines, because they may be a title or a header.
std::vector<std::string_view> sampleDataLines(std::string_view text) {
  constexpr std::size_t kMaxSkippedLineCount = 10;
  std::vector<std::string_view> lines = sampleLines(text);
  const std::size_t skippedCount = lines.size() > 2 ? lines.size() / 2 : 0;
  lines.erase(lines.begin(), lines.begin() + std::min(skippedCount, kMaxSkippedLineCount));
  return lines;
}

/// Whether the space-separated rows are phrases of varying length, each with a count. Rows of one
/// width, such as "the DET 900", have further columns instead.
bool hasCountedPhrases(std::span<const TableSample::Row> rows, const Unicode& unicode) {
  std::size_t wordRowCount = 0;
  std::size_t phraseRowCount = 0;
  for (const TableSample::Row& row : rows) {
    wordRowCount += row.cells.size() == 2 && isNumeric(row.cells.back()) ? 1 : 0;
    phraseRowCount += joinPhraseCells(row.cells).size() < row.cells.size() ? 1 : 0;
  }
  if (phraseRowCount == 0) return false;
  const Cells& first = rows.front().cells;
  const bool hasHeader =
      first.size() == 2 && classifyColumnName(first.front(), unicode) == ColumnRole::kWord;
  return hasHeader || 10 * wordRowCount >= phraseRowCount;
}

TableSample::Column profileColumn(std::span<const Cells> rows, std::size_t column) {
  std::set<std::string_view> distinctCells;
  std::size_t numericCount = 0;
  std::size_t filledCount = 0;
  for (const Cells& cells : rows) {
    if (column >= cells.size() || cells[column].empty()) continue;
    distinctCells.insert(cells[column]);
    numericCount += isNumeric(cells[column]) ? 1 : 0;
    ++filledCount;
  }
  if (filledCount == 0) return {};
  return {.isEmpty = false,
          .isNumeric = 2 * numericCount > filledCount,
          .distinctCount = distinctCells.size(),
          .example = *distinctCells.rbegin()};
}

std::size_t findModalWidth(std::span<const Cells> rows) {
  std::map<std::size_t, std::size_t> rowCountByWidth;
  std::size_t modalWidth = 1;
  for (const Cells& cells : rows) {
    if (++rowCountByWidth[cells.size()] > rowCountByWidth[modalWidth]) modalWidth = cells.size();
  }
  return modalWidth;
}

/// Finds a header that starts with "#" above the first row, such as "#,Word,Rank" or "# word
/// count". It must name the word column, which distinguishes it from a comment.
std::optional<TableSample::Row> findCommentedHeader(std::string_view text,
                                                    const TableSample& sample,
                                                    const Unicode& unicode) {
  LineReader reader(text, LineReader::Comments::kInclude);
  for (auto line = reader.readLine(); line && line->starts_with('#'); line = reader.readLine()) {
    for (const std::string_view candidate : {*line, line->substr(1)}) {
      Cells cells = splitCells(candidate, sample.separator);
      if (cells.size() < 2 || cells.size() != sample.columns.size()) continue;
      const auto countRole = [&](ColumnRole role) {
        return std::ranges::count_if(cells, [&](std::string_view name) {
          return classifyColumnName(name, unicode) == role;
        });
      };
      // Any sentence has space-separated cells, so with that separator all names must be known.
      const bool isSentence =
          sample.separator == ' ' && countRole(ColumnRole::kNone) > (cells[0] == "#" ? 1 : 0);
      if (countRole(ColumnRole::kWord) > 0 && !isSentence) {
        return TableSample::Row{reader.lineNumber(), std::move(cells)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

bool TableSample::matchesColumnTypes(const Cells& cells) const {
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (!columns[index].isNumeric) continue;
    if (index >= cells.size() || !isNumeric(cells[index])) return false;
  }
  return true;
}

TableSample sampleTable(std::string_view text, const Unicode& unicode) {
  const std::vector<std::string_view> lines = sampleDataLines(text);
  TableSample sample;
  sample.separator = isSingleColumnList(text, unicode) ? kNoSeparator : detectSeparator(lines);

  LineReader reader(text);
  while (sample.leadingRows.size() < kMaxSampleSize) {
    const auto line = reader.readLine();
    if (!line) break;
    Cells cells = splitCells(*line, sample.separator);
    if (!cells.empty()) sample.leadingRows.push_back({reader.lineNumber(), std::move(cells)});
  }

  std::vector<Cells> rows;
  rows.reserve(lines.size());
  for (const std::string_view line : lines) rows.push_back(splitCells(line, sample.separator));
  if (sample.separator == ' ' && hasCountedPhrases(sample.leadingRows, unicode)) {
    for (Cells& cells : rows) cells = joinPhraseCells(std::move(cells));
    for (TableSample::Row& row : sample.leadingRows) row.cells = joinPhraseCells(row.cells);
  }
  const std::size_t width = findModalWidth(rows);
  for (std::size_t column = 0; column < width; ++column) {
    sample.columns.push_back(profileColumn(rows, column));
  }
  if (auto header = findCommentedHeader(text, sample, unicode)) {
    sample.leadingRows.insert(sample.leadingRows.begin(), *std::move(header));
  }
  return sample;
}

}  // namespace anyswipe
