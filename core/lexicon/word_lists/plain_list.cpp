#include "core/lexicon/word_lists/plain_list.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "core/base/compact_format.h"
#include "core/lexicon/word_lists/line_shapes.h"
#include "core/text/plain_text.h"
#include "core/text/text_fields.h"

namespace anyswipe {
namespace {

// AOSP's English frequencies follow f = 27.7 × Zipf − 3.5, which puts "the" at 210.
constexpr double kStepsPerDecade = 27.7;
constexpr double kTopFrequency = 210;

constexpr std::string_view kQuoteAdvice = "Put a phrase that has a number in double quotes";

/// Whether the last row is a spreadsheet's total. "Total" is also a word, so the row's count must
/// also equal the sum of the other counts.
bool endsInTotal(std::span<const WordEntry> entries, std::span<const double> counts,
                 const Unicode& unicode) {
  if (counts.size() < 3) return false;
  const double sum = std::accumulate(counts.begin(), counts.end() - 1, 0.0);
  return isTotalLabel(entries.back().spelling, unicode) &&
         std::abs(counts.back() - sum) <= sum * 1e-6;
}

/// Whether `entry` is a number, or has a count or Hunspell's flags attached, as in "the:500",
/// "the 500" and "hello/MS". "AC/DC" and "km/h" are words.
bool isInvalidEntry(const WordEntry& entry) {
  const std::string_view spelling = entry.spelling;
  const std::size_t index = spelling.find_last_of(" :/");
  if (index == std::string_view::npos) return isNumeric(spelling);
  const std::string_view stem = spelling.substr(0, index);
  const std::string_view suffix = spelling.substr(index + 1);
  if (spelling[index] == ':') return isNumeric(suffix);
  if (toAsciiLowerCase(stem) != stem || stem.contains('/')) return false;
  return isNumeric(suffix) || (spelling[index] == '/' && toAsciiLowerCase(suffix) != suffix);
}

/// Throws an Error if over a third of `entries` are invalid, which means that the wrong schema was
/// inferred.
void checkEntries(std::span<const WordEntry> entries) {
  const auto invalidCount = std::ranges::count_if(entries, isInvalidEntry);
  if (invalidCount <= 1 || 3 * invalidCount <= std::ssize(entries)) return;
  throw Error(formatCompact(
      "the word list has entries such as \"{}\": each line needs one word, with or without a count",
      std::ranges::find_if(entries.rbegin(), entries.rend(), isInvalidEntry)->spelling));
}

/// Row numbers say nothing about frequency in an alphabetical list. Only its start is examined,
/// because a list sorted by frequency often has alphabetical ties at its end.
bool isAlphabetical(std::span<const WordEntry> entries) {
  constexpr std::size_t kMinRowCount = 10;
  constexpr std::size_t kMaxRowCount = 100;
  entries = entries.first(std::min(entries.size(), kMaxRowCount));
  std::size_t inversionCount = 0;
  for (std::size_t i = 1; i < entries.size(); ++i) {
    inversionCount +=
        toAsciiLowerCase(entries[i].spelling) < toAsciiLowerCase(entries[i - 1].spelling);
  }
  // Accents and apostrophes collate out of byte order.
  return entries.size() >= kMinRowCount && 5 * inversionCount < entries.size();
}

/// Whether `values` could be ranks that are tied, filtered or re-sorted.
bool resemblesRanks(std::vector<double> values) {
  if (std::ranges::is_sorted(values, std::greater{})) return false;
  const bool isAscending = std::ranges::is_sorted(values);
  std::ranges::sort(values);
  const auto rowCount = static_cast<double>(values.size());
  const double range = values.back() - values.front();
  // Ranks are spread evenly, whereas the median count is far below the largest.
  const bool isEven = values[values.size() / 2] - values.front() > range / 5;
  const bool isSparseRanking = isAscending && isEven && values.size() >= 10;
  const bool areIntegers =
      std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
  if (!areIntegers || (range > 2 * rowCount && !isSparseRanking)) return false;
  std::size_t distinctCount = 1;
  bool isCompetitionRanking = true;  // 1, 2, 2, 4
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] == values[i - 1]) continue;
    ++distinctCount;
    isCompetitionRanking &= values[i] == values.front() + static_cast<double>(i);
  }
  return isCompetitionRanking || static_cast<double>(distinctCount) >= 0.9 * rowCount;
}

/// The Zipf scale ends at 9, and the most frequent words of any list are above 3 on it.
bool resemblesZipfValues(std::span<const double> values) {
  const double maxValue = std::ranges::max(values);
  return maxValue > 3 && maxValue <= 9 &&
         std::ranges::any_of(values, [](double value) { return value != std::floor(value); });
}

/// Returns log10 of a value that is proportional to the word's frequency. Ranks are converted by
/// Zipf's law.
double toLogFrequency(double value, ColumnRole role, double minValue) {
  if (role == ColumnRole::kZipf) return value;
  if (role == ColumnRole::kCount) return std::log10(value);
  return -std::log10(value - minValue + 1);
}

/// A list tagged by part of speech has several rows for one word. Adds their counts to the first of
/// them, and removes the others.
void mergeRepeatedWords(std::vector<WordEntry>& entries, std::vector<double>& counts) {
  std::vector<std::uint32_t> order(entries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::uint32_t i) { return std::string_view(entries[i].spelling); });
  for (std::size_t first = 0, next = 1; next < order.size(); ++next) {
    if (entries[order[next]].spelling != entries[order[first]].spelling) {
      first = next;
      continue;
    }
    counts[order[first]] += std::exchange(counts[order[next]], -1);
    entries[order[next]].spelling.clear();
  }
  std::erase(counts, -1);
  std::erase_if(entries, [](const WordEntry& entry) { return entry.spelling.empty(); });
}

void assignFrequencies(std::span<WordEntry> entries, std::vector<double> values, ColumnRole role) {
  const double minValue = std::ranges::min(values);
  for (double& value : values) value = toLogFrequency(value, role, minValue);
  const double maxValue = std::ranges::max(values);
  for (std::size_t i = 0; std::isfinite(maxValue) && i < values.size(); ++i) {
    const double frequency = kTopFrequency + kStepsPerDecade * (values[i] - maxValue);
    entries[i].frequency = static_cast<std::uint8_t>(std::lround(std::max(frequency, 1.0)));
  }
}

}  // namespace

void PlainListParser::checkSingleColumn(std::string_view line) const {
  if (line.starts_with('"') && line.ends_with('"')) return;
  const bool hasCountAfterComma = line.contains(", ") && isNumeric(splitCells(line, ',').back());
  if (hasColumnSeparator(line) || hasCountAfterComma || resemblesCountedWord(line, *unicode_)) {
    throw Error(formatCompact(
        "expected one word, as on the other lines: either every word has a count or none. {}",
        kQuoteAdvice));
  }
}

void PlainListParser::checkExtraCells(const Cells& cells) const {
  if (cells.size() <= schema_.columnCount) return;
  if (hasSplitDigitGroup(cells)) throw CountFormatError(std::string(kSplitCountMessage));
  const bool continuesWord =
      schema_.separator == ' ' && schema_.wordColumn + 1 == schema_.columnCount;
  if (continuesWord || std::any_of(cells.begin() + schema_.columnCount, cells.end(), isNumeric)) {
    throw Error(formatCompact("expected one word in {} columns, but the line has {}",
                              schema_.columnCount, cells.size()));
  }
}

void PlainListParser::appendValue(std::string_view cell) {
  const std::array values{parseNumber(cell, parsedColumns_[0].decimalMark),
                          parseNumber(cell, parsedColumns_[1].decimalMark)};
  if (!(values[0] && parsedColumns_[0].isValid) && !(values[1] && parsedColumns_[1].isValid)) {
    const std::string cause =
        formatCompact("expected one word, and its {} in column {}, written as in the other lines",
                      getRoleName(schema_.valueRole), schema_.valueColumn + 1);
    if (cell.substr(0, 2).find_first_of("0123456789") != std::string_view::npos) {
      throw CountFormatError(cause);
    }
    throw Error(cause);
  }
  if (values[0] && values[1] && values[0] != values[1] && ambiguousCell_.empty()) {
    ambiguousCell_ = cell;
  }
  for (std::size_t i = 0; i < parsedColumns_.size(); ++i) {
    parsedColumns_[i].isValid &= values[i].has_value();
    if (parsedColumns_[i].isValid) parsedColumns_[i].values.push_back(*values[i]);
  }
}

void PlainListParser::read(std::string_view line) {
  Cells cells = splitCells(line, schema_.separator);
  if (cells.empty() || cells == schema_.header) return;
  if (schema_.separator == kNoSeparator) checkSingleColumn(trimWhitespace(line));
  if (schema_.separator == ' ' && schema_.columnCount == 2 && schema_.valueColumn == 1) {
    cells = joinPhraseCells(std::move(cells));
  }
  checkExtraCells(cells);
  cells.resize(std::max(cells.size(), schema_.columnCount));
  const std::string_view word = cells[schema_.wordColumn];
  // A spreadsheet puts the label of its total row in the first column.
  if (word.empty() && isTotalLabel(cells[0], *unicode_)) return;
  checkSpelling(word);
  if (schema_.valueRole != ColumnRole::kNone) {
    if (cells[schema_.valueColumn].empty()) {
      if (const std::size_t separatorIndex = word.find_first_of("\t;|,");
          separatorIndex != std::string_view::npos &&
          word.find_first_of("0123456789", separatorIndex) != std::string_view::npos) {
        throw CountFormatError("its separator differs from that of the other lines");
      }
      throw Error(
          formatCompact("either every word has a {} or none has, and this line has none. {}",
                        getRoleName(schema_.valueRole), kQuoteAdvice));
    }
    appendValue(cells[schema_.valueColumn]);
  }
  list_.entries.push_back({.spelling = std::string(word), .frequency = kDefaultWordFrequency});
}

std::vector<double> PlainListParser::takeValues() {
  if (parsedColumns_[0].isValid && parsedColumns_[1].isValid && !ambiguousCell_.empty()) {
    const bool areIntegers =
        schema_.valueRole == ColumnRole::kRank || schema_.valueRole == ColumnRole::kRowNumber;
    if (schema_.valueRole == ColumnRole::kCount) {
      throw Error(formatCompact(
          "the word list has counts such as {} in column {}, which are ambiguous between thousands "
          "and decimals: write them in plain digits",
          ambiguousCell_, schema_.valueColumn + 1));
    }
    parsedColumns_[0].isValid = ambiguousCell_.contains('.') != areIntegers;
  }
  return std::move(parsedColumns_[parsedColumns_[0].isValid ? 0 : 1].values);
}

void PlainListParser::rejectAmbiguousCounts(const std::vector<double>& values) const {
  constexpr std::size_t kMinRowCount = 5;
  if (!schema_.header.empty() || schema_.acceptsAmbiguity || values.size() < kMinRowCount) return;
  const bool mayBeZipf = resemblesZipfValues(values);
  if (!mayBeZipf && !resemblesRanks(values)) return;
  throw Error(formatCompact(
      "column {} of the word list could hold counts or {}. In a header on the first line, name one "
      "column \"word\" and this one \"count\" or \"{}\"",
      schema_.valueColumn + 1, mayBeZipf ? "Zipf values" : "ranks", mayBeZipf ? "zipf" : "rank"));
}

WordList PlainListParser::finish() && {
  checkEntries(list_.entries);
  list_.metadata.summary = schema_.description;
  if (const auto invalid = std::ranges::find_if(list_.entries, isInvalidEntry);
      invalid != list_.entries.end()) {
    list_.metadata.summary +=
        formatCompact("; entries that cannot be swiped: {}, such as \"{}\"",
                      std::ranges::count_if(list_.entries, isInvalidEntry), invalid->spelling);
  }
  const auto isPhrase = [](const WordEntry& entry) { return entry.spelling.contains(' '); };
  if (const auto phrase = std::ranges::find_if(list_.entries, isPhrase);
      phrase != list_.entries.end()) {
    list_.metadata.summary +=
        formatCompact("; phrases: {}, such as \"{}\"",
                      std::ranges::count_if(list_.entries, isPhrase), phrase->spelling);
  }
  std::vector<double> values = takeValues();
  if (values.empty()) return std::move(list_);
  if (schema_.valueRole == ColumnRole::kRowNumber && isAlphabetical(list_.entries)) {
    return std::move(list_);
  }
  if (schema_.valueRole == ColumnRole::kCount) {
    if (endsInTotal(list_.entries, values, *unicode_)) {
      list_.entries.pop_back();
      values.pop_back();
    }
    rejectAmbiguousCounts(values);
    mergeRepeatedWords(list_.entries, values);
  }
  assignFrequencies(list_.entries, std::move(values), schema_.valueRole);
  return std::move(list_);
}

}  // namespace anyswipe
