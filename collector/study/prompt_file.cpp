#include "collector/study/prompt_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/corpus/evaluation/matching.h"
#include "core/layout/key_path.h"
#include "core/text/document.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"
#include "core/text/text_fields.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxListedLineCount = 20;
/// Which of these open a quotation depends on the language.
constexpr std::u32string_view kQuotes = U"\"«»‹›“”„";
constexpr std::string_view kColumnNames = "sentence sentences phrase phrases prompt prompts text";

/// Text copied from a web page has no-break spaces and invisible characters, which have no keys.
std::string normalizeWhitespace(std::string_view line) {
  std::u32string letters = toCodePoints(line);
  std::ranges::replace_if(
      letters, [](char32_t c) { return c == U'\u00A0' || c == U'\u202F'; }, U' ');
  std::erase_if(letters, [](char32_t c) {
    return std::u32string_view(U"\u00AD\u200B\u200E\u200F\uFEFF").contains(c);
  });
  return toUtf8(letters);
}

/// Undoes CSV quoting: a cell with a comma or a quote is quoted, and its own quotes are doubled.
std::string unquoteCsvCell(std::string_view line) {
  if (line.size() < 2 || !line.starts_with('"') || !line.ends_with('"')) return std::string(line);
  const std::string_view inner = line.substr(1, line.size() - 2);
  std::string cell;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    cell += inner[i];
    if (inner[i] != '"') continue;
    if (!inner.substr(i).starts_with(R"("")")) return std::string(line);
    ++i;
  }
  return cell;
}

enum class Attachment : std::uint8_t { kNone, kToPrevious, kToNext };

/// Isolated punctuation, such as the "?" of French, cannot be swiped, so it is attached to the
/// previous or the next word.
Attachment classifyAttachment(std::string_view token, std::size_t precedingQuoteCount) {
  const std::u32string marks = toCodePoints(token);
  const auto containsOnly = [&](std::u32string_view characters) {
    return marks.find_first_not_of(characters) == std::u32string::npos;
  };
  if (containsOnly(U"([¿¡") || (containsOnly(kQuotes) && precedingQuoteCount % 2 == 0))
    return Attachment::kToNext;
  return containsOnly(std::u32string(kQuotes) + U")]?!:;.,…،؛؟") ? Attachment::kToPrevious
                                                                 : Attachment::kNone;
}

std::string parseSentence(std::string_view line, const Unicode& unicode) {
  const std::string cell = unquoteCsvCell(trimWhitespace(normalizeWhitespace(line)));
  std::string sentence;
  std::size_t quoteCount = 0;
  Attachment previousAttachment = Attachment::kToNext;
  for (const std::string_view token : splitTokens(cell, " ")) {
    const Attachment attachment = classifyAttachment(token, quoteCount);
    if (previousAttachment != Attachment::kToNext && attachment != Attachment::kToPrevious)
      sentence += ' ';
    sentence += token;
    previousAttachment = attachment;
    for (const char32_t c : toCodePoints(token)) quoteCount += kQuotes.contains(c) ? 1 : 0;
  }
  return unicode.compose(sentence);
}

bool isControl(char32_t c) { return c < U' ' || (c >= 0x7F && c <= 0x9F); }

bool isDigit(char32_t c) {
  return std::ranges::any_of(std::u32string_view(U"0٠۰０"),
                             [c](char32_t zero) { return c >= zero && c <= zero + 9; });
}

/// Returns an empty string if `sentence` is acceptable as a prompt.
std::string findSkipReason(const std::string& sentence, const PromptFilter& filter,
                           const Unicode& unicode) {
  const auto isTooLong = [&](std::string_view token) {
    return token.size() > limits::kMaxWordLength &&
           normalizeToken(token, unicode).size() > limits::kMaxWordLength;
  };
  if (sentence.contains('\t')) {
    return "left out for a tab, as between a table's columns: keep only the sentences";
  }
  const std::u32string letters = toCodePoints(sentence);
  if (std::ranges::any_of(letters, isControl)) return "left out for a control character";
  if (letters.size() > PromptSet::kMaxItemLength) {
    return fmt::format("left out as longer than the limit of {} characters",
                       PromptSet::kMaxItemLength);
  }
  if (std::ranges::any_of(splitTokens(sentence), isTooLong)) {
    return fmt::format("left out for a word longer than the limit of {} letters",
                       limits::kMaxWordLength);
  }
  if (std::ranges::any_of(letters, isDigit)) {
    return "left out for a digit, which cannot be swiped";
  }
  if (std::ranges::any_of(splitTokens(sentence), isPunctuation)) {
    return "left out for a mark, such as a dash, that stands alone and cannot be swiped";
  }
  return filter.allows(sentence) ? "" : "held back for words that may offend";
}

/// Caches one lookup per character and layout. Unlike choosePrompts, requires a key for a symbol,
/// because a donor cannot know whether to skip it.
class KeyCoverage {
 public:
  KeyCoverage(std::span<const Layout> layouts, const Unicode& unicode)
      : layouts_(layouts), unicode_(unicode), hasKeyCache_(layouts.size()) {}

  /// The distinct characters that need a key. A word with none contributes U+FFFD.
  [[nodiscard]] std::u32string listRequiredCharacters(std::string_view sentence) const {
    std::u32string characters;
    for (const std::string_view token : splitTokens(sentence)) {
      std::u32string word = normalizeToken(token, unicode_);
      std::erase_if(word, [](char32_t c) { return isOptionalLetter(c) || isSkippableMark(c); });
      characters += word.empty() ? U"\uFFFD" : word;
    }
    std::ranges::sort(characters);
    characters.erase(std::ranges::unique(characters).begin(), characters.end());
    return characters;
  }

  /// Whether one layout has keys for all of `characters`.
  bool canSpell(std::u32string_view characters) {
    for (std::size_t index = 0; index < layouts_.size(); ++index) {
      if (std::ranges::all_of(characters, [&](char32_t c) { return hasKey(index, c); }))
        return true;
    }
    return false;
  }

 private:
  bool hasKey(std::size_t layoutIndex, char32_t character) {
    const auto [entry, isNew] = hasKeyCache_[layoutIndex].try_emplace(character);
    if (isNew) {
      entry->second =
          computeWordKeyPath(toUtf8({&character, 1}), layouts_[layoutIndex], unicode_).has_value();
    }
    return entry->second;
  }

  std::span<const Layout> layouts_;
  const Unicode& unicode_;
  std::vector<std::map<char32_t, bool>> hasKeyCache_;
};

}  // namespace

std::vector<std::string> PromptFile::formatWarnings() const {
  std::vector<std::string> messages;
  auto linesByReason = skippedLines;
  linesByReason.insert(unspellableLines.begin(), unspellableLines.end());
  for (const auto& [reason, lines] : linesByReason) {
    std::string text = reason + (lines.size() > 1 ? ": lines " : ": line ");
    for (std::size_t i = 0; i < std::min(lines.size(), kMaxListedLineCount); ++i) {
      text += fmt::format("{}{}", i > 0 ? ", " : "", lines[i]);
    }
    if (lines.size() > kMaxListedLineCount)
      text += fmt::format(" and {} more", lines.size() - kMaxListedLineCount);
    messages.push_back(std::move(text));
  }
  return messages;
}

PromptFile readPromptFile(std::string_view text, const PromptFilter& filter, const Unicode& unicode,
                          OfferedLayouts offered) {
  PromptFile file;
  KeyCoverage coverage(offered.layouts, unicode);
  const char* unspellableReason =
      offered.areFixed
          ? "never offered, because no layout of the study has all of its letters"
          : "offered only on a donor's own layout, because no built-in one has all of its letters";
  std::set<std::string> seen;
  int lineNumber = 0;
  for (const std::string_view line : splitLines(text)) {
    ++lineNumber;
    // Reject the whole file: skipping invalid lines would keep only the sentences without accents.
    if (!isUtf8(line) || line.contains('\0')) {
      throwErrorAtLine(lineNumber, "this is not UTF-8: save the file again with that encoding");
    }
    std::string sentence;
    try {
      sentence = parseSentence(line, unicode);
    } catch (const Error& error) {
      file.skippedLines[fmt::format("left out because {}", error.what())].push_back(lineNumber);
    }
    if (sentence.empty() || sentence.starts_with('#')) continue;

    const bool isHeader = lineNumber == 1 && std::ranges::contains(splitTokens(kColumnNames),
                                                                   toAsciiLowerCase(sentence));
    std::string reason =
        isHeader ? "left out as a table's header" : findSkipReason(sentence, filter, unicode);
    const std::u32string characters =
        reason.empty() ? coverage.listRequiredCharacters(sentence) : U"";
    const bool isSpellable = coverage.canSpell(characters);
    // Where donors choose the layout, a symbol key on one built-in layout reaches too few of them.
    if (!(isSpellable && offered.areFixed) &&
        !std::ranges::all_of(characters, [&](char32_t c) { return unicode.isLetter(c); })) {
      reason = "left out for a symbol, an emoji or punctuation within a word, which has no key";
    }
    if (!reason.empty()) {
      file.skippedLines[reason].push_back(lineNumber);
    } else if (seen.insert(sentence).second) {
      file.sentences.push_back(std::move(sentence));
      if (!isSpellable && !offered.layouts.empty()) {
        file.unspellableLines[unspellableReason].push_back(lineNumber);
      }
    }
    if (file.sentences.size() > PromptSet::kMaxItemCount) {
      throwErrorAtLine(lineNumber, fmt::format("the prompt count exceeds the limit of {}",
                                               PromptSet::kMaxItemCount));
    }
  }
  if (!file.sentences.empty()) return file;

  std::string message = "the file contains no usable prompt: expected one sentence per line";
  for (const std::string& warning : file.formatWarnings()) message += "; " + warning;
  throw Error(message);
}

}  // namespace anyswipe
