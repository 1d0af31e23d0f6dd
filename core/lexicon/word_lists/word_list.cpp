#include "core/lexicon/word_lists/word_list.h"

#include <utf8.h>

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/lexicon/word_lists/aosp_dictionary.h"
#include "core/lexicon/word_lists/combined_list.h"
#include "core/lexicon/word_lists/gboard_list.h"
#include "core/lexicon/word_lists/line_reader.h"
#include "core/lexicon/word_lists/line_shapes.h"
#include "core/lexicon/word_lists/plain_list.h"
#include "core/lexicon/word_lists/unsupported_formats.h"
#include "core/text/plain_text.h"
#include "core/text/text_fields.h"

namespace anyswipe {
namespace {

constexpr std::string_view kRunningTextAdvice =
    "convert it with \"anyswipe lexicon build --text FILE\"";

void checkEncoding(std::string_view text) {
  const std::size_t invalidIndex = std::min(utf8::find_invalid(text), text.find('\0'));
  if (invalidIndex == std::string_view::npos) return;
  throw Error(formatCompact("line {} of the word list is not UTF-8 text: save the file as UTF-8",
                            std::ranges::count(text.substr(0, invalidIndex), '\n') + 1));
}

/// Normalizes `lines` to NFC, bisecting on failure to isolate the failing line. Such a line is
/// returned unchanged: it is far too long for a word, so the parser rejects it later.
std::string composeValidLines(std::string_view lines, const Unicode& unicode) {
  try {
    return unicode.compose(lines);
  } catch (const Error&) {
    std::size_t splitIndex = lines.find_first_of("\r\n", lines.size() / 2);
    if (splitIndex == std::string_view::npos) splitIndex = lines.find_last_of("\r\n");
    if (splitIndex == std::string_view::npos) return std::string(lines);
    return composeValidLines(lines.substr(0, splitIndex), unicode) + lines[splitIndex] +
           composeValidLines(lines.substr(splitIndex + 1), unicode);
  }
}

/// Normalizes `text` to NFC in blocks of lines, because normalization uses several times the memory
/// of its input.
std::string composeLines(std::string_view text, const Unicode& unicode) {
  constexpr std::size_t kBlockBytes = 1 << 20;
  std::string composed;
  composed.reserve(text.size());
  while (!text.empty()) {
    const std::string_view block = text.substr(0, text.find_first_of("\r\n", kBlockBytes));
    if (block.size() > 2 * kBlockBytes) {
      throw Error("the word list has a line of over 1 MB: it needs one word on each line");
    }
    composed += composeValidLines(block, unicode);
    text.remove_prefix(block.size());
  }
  return composed;
}

std::string formatLineError(std::size_t line, std::string_view cause) {
  return formatCompact("line {} of the word list: {}", line, cause);
}

/// Records the lines that failed to parse. A few are tolerated, because a long list extracted from
/// real text always has some and is impractical to fix manually. A higher rate means that the
/// format was detected wrongly, and is an error.
class InvalidLineLog {
 public:
  explicit InvalidLineLog(std::size_t minWordsPerInvalidLine = 1000)
      : minWordsPerInvalidLine_(minWordsPerInvalidLine) {}

  void record(std::size_t line, std::string_view cause) {
    if (++count_ == 1) firstError_ = formatLineError(line, cause);
    if (count_ > 1 && count_ <= kMaxListedLineCount)
      otherLineNumbers_ += formatCompact("{}{}", count_ > 2 ? ", " : "", line);
    checkErrorRate(limits::kMaxLexiconWordCount);
  }

  void checkErrorRate(std::size_t wordCount) const {
    if (count_ * minWordsPerInvalidLine_ > wordCount) throw Error(firstError_);
  }

  [[nodiscard]] std::string formatWarning() const {
    if (count_ <= 1) return count_ == 0 ? "" : "left out " + firstError_;
    const std::string rest = count_ > kMaxListedLineCount
                                 ? formatCompact(" and {} more", count_ - kMaxListedLineCount)
                                 : "";
    return formatCompact("left out {}; also {} {}{}", firstError_, count_ > 2 ? "lines" : "line",
                         otherLineNumbers_, rest);
  }

 private:
  static constexpr std::size_t kMaxListedLineCount = 10;

  std::size_t minWordsPerInvalidLine_;
  std::size_t count_ = 0;
  std::string firstError_;
  std::string otherLineNumbers_;
};

template <typename Parser>
WordList parseLines(Parser parser, LineReader lines, InvalidLineLog invalidLines = InvalidLineLog(),
                    std::size_t lastPreambleLine = 0) {
  while (const auto line = lines.readLine()) {
    if (lines.lineNumber() <= lastPreambleLine) continue;
    try {
      parser.read(*line);
    } catch (const CountFormatError& error) {
      throw Error(formatLineError(lines.lineNumber(), error.what()));
    } catch (const Error& error) {
      invalidLines.record(lines.lineNumber(), error.what());
    }
    checkWordCount(parser.size());
  }
  invalidLines.checkErrorRate(parser.size());
  WordList result = std::move(parser).finish();
  result.metadata.warning = invalidLines.formatWarning();
  return result;
}

/// Spreadsheets and web pages put no-break spaces between cells and between groups of digits.
void replaceNoBreakSpaces(std::string& text) {
  std::size_t outputSize = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t spaceSize = rest.starts_with("\u00A0")   ? 2
                                  : rest.starts_with("\u202F") ? 3
                                                               : 0;
    text[outputSize++] = spaceSize > 0 ? ' ' : rest.front();
    rest.remove_prefix(std::max<std::size_t>(spaceSize, 1));
  }
  text.resize(outputSize);
}

WordList parseAnyFormat(std::string text, const Unicode& unicode) {
  const LineReader readerWithComments(text, LineReader::Comments::kInclude);
  if (GboardListParser::matchesFirstLine(LineReader(readerWithComments).readLine().value_or(""))) {
    // Tolerate many invalid lines, because shortcuts often expand to text longer than any word.
    return parseLines(GboardListParser(), readerWithComments, InvalidLineLog(1));
  }
  if (CombinedListParser::matchesFirstLine(LineReader(text).readLine().value_or(""))) {
    return parseLines(CombinedListParser(), LineReader(text));
  }
  replaceNoBreakSpaces(text);
  const TableSchema schema = inferTableSchema(text, unicode);
  return parseLines(PlainListParser(schema, unicode), LineReader(text), InvalidLineLog(),
                    schema.lastPreambleLine);
}

WordList parseTextFormat(std::string_view text, const Unicode& unicode) {
  const bool acceptsAmbiguity = stripByteOrderMark(text).starts_with(kFirstColumnsDirective);
  if (!acceptsAmbiguity) rejectUnsupportedFormat(text);
  checkEncoding(text);
  const TextKind kind = acceptsAmbiguity ? TextKind::kWordList : classifyText(text, unicode);
  if (kind == TextKind::kRunningText) {
    throw Error(formatCompact("the file is running text, not a word list: {}", kRunningTextAdvice));
  }
  try {
    return parseAnyFormat(composeLines(text, unicode), unicode);
  } catch (const Error& error) {
    if (kind == TextKind::kWordList) throw;
    throw Error(
        formatCompact("{}. If the file is running text, {}", error.what(), kRunningTextAdvice));
  }
}

std::string describeMostFrequentWords(const std::vector<WordEntry>& entries) {
  constexpr std::size_t kWordCount = 5;
  const auto [leastFrequent, mostFrequent] =
      std::ranges::minmax_element(entries, {}, &WordEntry::frequency);
  if (leastFrequent->frequency == mostFrequent->frequency) return "all words are equally frequent";
  std::vector<const WordEntry*> topEntries;
  for (const WordEntry& entry : entries) {
    topEntries.insert(std::ranges::upper_bound(topEntries, entry.frequency, std::greater{},
                                               &WordEntry::frequency),
                      &entry);
    if (topEntries.size() > kWordCount) topEntries.pop_back();
  }
  std::string text = "the commonest words are ";
  for (const WordEntry* entry : topEntries)
    text += (entry == topEntries.front() ? "" : ", ") + entry->spelling;
  return text;
}

/// Dotless ı is in about a third of Turkish words, and only in a few names elsewhere.
bool usesTurkishCasing(const std::vector<WordEntry>& entries) {
  const auto matchCount = std::ranges::count_if(
      entries, [](const WordEntry& entry) { return entry.spelling.contains("ı"); });
  return 20 * matchCount > std::ssize(entries);
}

}  // namespace

WordList parseWordList(std::string_view bytes, const Unicode& unicode) {
  WordList list = isAospDictionary(bytes) ? parseAospDictionary(bytes, unicode)
                                          : parseTextFormat(bytes, unicode);
  if (list.entries.empty()) throw Error("the word list has no words: it needs one on each line");
  if (!list.metadata.summary.empty()) {
    if (list.metadata.language.empty() && usesTurkishCasing(list.entries)) {
      list.metadata.language = "tr";
      list.metadata.summary += ", with Turkish casing";
    }
    list.metadata.summary = formatCompact("read as {}; {}", list.metadata.summary,
                                          describeMostFrequentWords(list.entries));
  }
  return list;
}

}  // namespace anyswipe
