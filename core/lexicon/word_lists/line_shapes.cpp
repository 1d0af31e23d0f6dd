#include "core/lexicon/word_lists/line_shapes.h"

#include <utf8.h>

#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "core/base/limits.h"
#include "core/lexicon/word_lists/gboard_list.h"
#include "core/lexicon/word_lists/line_reader.h"
#include "core/lexicon/word_lists/table_cells.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"

namespace anyswipe {
namespace {

bool hasCapital(std::string_view text, const Unicode& unicode) {
  return std::ranges::any_of(toCodePoints(text),
                             [&](char32_t letter) { return unicode.lower(letter) != letter; });
}

bool startsOrEndsWithNumber(const Cells& words) {
  return words.size() > 1 && (isNumeric(words.front()) || isNumeric(words.back()));
}

bool endsSentence(std::string_view word) {
  return !word.empty() &&
         std::u32string_view(U".!?…。！？।؟۔։።").contains(toCodePoints(word).back());
}

/// A name has few words, most of them capitalized, and a final full stop only in an abbreviation.
bool isSentence(std::string_view line, const Unicode& unicode) {
  constexpr std::size_t kMinClauseWordCount = 4;
  constexpr std::size_t kMaxNameWordCount = 7;
  // Sentence corpora number their lines.
  if (const std::size_t tabIndex = line.find('\t');
      tabIndex != std::string_view::npos && isNumeric(line.substr(0, tabIndex))) {
    line.remove_prefix(tabIndex + 1);
  }
  const Cells words = splitCells(line, ' ');
  const auto countWords = [&](auto predicate) -> std::size_t {
    return std::ranges::count_if(words, predicate);
  };
  if (5 * countWords(isNumeric) >= words.size()) return false;
  // A paragraph may contain anything, whereas a long table row has a separator near its start.
  constexpr std::size_t kMaxFirstCellBytes = 80;
  const std::size_t headSize =
      line.size() > kMaxFirstCellBytes ? line.rfind(' ', kMaxFirstCellBytes) : line.size();
  if (hasColumnSeparator(trimWhitespace(line.substr(0, headSize)))) return false;
  if (toCodePoints(line).size() > limits::kMaxWordLength) {
    // Some scripts have no spaces. In the others, such a line is an overlong word.
    return words.size() > 1 || toCodePoints(line).size() * 2 < line.size();
  }
  const bool isQuoted = splitCells(line, kNoSeparator) != Cells{trimWhitespace(line)};
  if (isQuoted || words.size() < 2) return false;
  if (words.size() > kMaxNameWordCount) return true;
  if (words.size() < kMinClauseWordCount) {
    return endsSentence(words.back()) && !hasCapital(words.back(), unicode);
  }
  return endsSentence(words.back()) ||
         2 * countWords([&](auto word) { return hasCapital(word, unicode); }) <= words.size();
}

/// Whether space-separated `rows` with no counts are still a table: they have one width, and either
/// a header or a last column of tags such as NOUN.
bool isUncountedTable(std::span<const Cells> rows) {
  const Cells& first = rows.front();
  std::set<std::string_view> tags;
  bool areTags = true;
  for (const Cells& cells : rows) {
    if (cells.size() != first.size() || cells.size() < 2) return false;
    tags.insert(cells.back());
    areTags &= std::ranges::all_of(cells.back(), [](char c) { return c >= 'A' && c <= 'Z'; });
  }
  return toAsciiLowerCase(first.front()) == "word" || std::ranges::count(first, "word") > 0 ||
         (areTags && 2 * tags.size() < rows.size());
}

}  // namespace

bool hasColumnSeparator(std::string_view line) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '\t' || line[i] == '|') return true;
    if (line[i] != ',' && line[i] != ';') continue;
    // Wrapped prose may have a comma at the end of a line, or before a closing quote.
    const std::string_view rest = line.substr(i + 1);
    const bool isPunctuation =
        rest.empty() ? line.contains(' ')
                     : rest.starts_with(' ') || rest.starts_with("\" ") || rest.starts_with("”");
    if (!isPunctuation) return true;
  }
  return false;
}

bool resemblesCountedWord(std::string_view line, const Unicode& unicode) {
  return line.contains(' ') && startsOrEndsWithNumber(splitCells(line, ' ')) &&
         !hasCapital(line, unicode);
}

TextKind classifyText(std::string_view text, const Unicode& unicode) {
  if (text.contains('\0') || !utf8::is_valid(text)) return TextKind::kWordList;
  if (GboardListParser::matchesFirstLine(stripByteOrderMark(text).substr(0, 100))) {
    return TextKind::kWordList;
  }
  // Lines are weighted by size, because a heading or a short reply says little about a text.
  std::size_t totalBytes = 0;
  std::size_t sentenceBytes = 0;
  for (std::string_view line : sampleLines(text)) {
    constexpr std::size_t kMaxExaminedBytes = 1000;
    line = line.substr(0, kMaxExaminedBytes);
    line = line.substr(0, utf8::find_invalid(line));
    totalBytes += line.size();
    if (isSentence(line, unicode)) sentenceBytes += line.size();
  }
  if (4 * sentenceBytes <= totalBytes) return TextKind::kWordList;
  return 3 * sentenceBytes > 2 * totalBytes ? TextKind::kRunningText : TextKind::kAmbiguous;
}

bool isSingleColumnList(std::string_view text, const Unicode& unicode) {
  std::vector<Cells> rows;
  std::size_t delimitedCount = 0;
  bool hasCountedWord = false;
  for (std::string_view line : sampleLines(text)) {
    line = trimWhitespace(line);
    rows.push_back(splitCells(line, ' '));
    if (rows.back().size() == 1 && line.starts_with('"') && line.ends_with('"') &&
        !line.contains("\",") && !line.contains("\";") && !line.contains("\"|")) {
      continue;
    }
    const bool isNumbered = rows.back().size() > 1 && std::ranges::any_of(rows.back(), isNumeric);
    delimitedCount += isNumbered || line.find_first_of("\t;|,") != std::string_view::npos ? 1 : 0;
    hasCountedWord |= hasColumnSeparator(line) || resemblesCountedWord(line, unicode);
  }
  // An even split is a table only if a line cannot be a name.
  const bool isTable =
      2 * delimitedCount > rows.size() || (2 * delimitedCount == rows.size() && hasCountedWord);
  return !rows.empty() && !isTable && !isUncountedTable(rows);
}

}  // namespace anyswipe
