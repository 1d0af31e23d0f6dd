#include "core/lexicon/word_lists/unsupported_formats.h"

#include <array>
#include <string>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/lexicon/word_lists/line_reader.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"

namespace anyswipe {
namespace {

struct FormatSignature {
  std::string_view prefix;
  std::string_view name;
  /// Text that must also occur near the start, where `prefix` alone could begin a word list.
  std::string_view marker = {};
};

constexpr auto kFormatSignatures = std::to_array<FormatSignature>({
    {"\x78\xB1", "an AOSP binary dictionary of version 1"},
    {{"\xC8\0", 2}, "an AnySoftKeyboard or Android 2 dictionary"},
    {"\xC8\x01", "an AnySoftKeyboard or Android 2 dictionary"},
    {"\x89SWIPCTX", "an Anyswipe context model"},
    {"CKDT", "a CleverKeys dictionary", {"\0", 1}},
    {"#~schema:", "a FlorisBoard dictionary"},
    {"dictionary=", "a FlorisBoard user dictionary", "\n w="},
    {"# Rime dict", "a Rime dictionary"},
    {"OOoUserDict", "a LibreOffice user dictionary"},
    {"personal_ws-", "an Aspell personal dictionary"},
    {"aspell default", "an Aspell dictionary"},
    {"BDic", "a Chromium spelling dictionary", {"\0", 1}},
    {"VIMspell", "a Vim spell file"},
    {"StarDict's", "a StarDict dictionary", "\nversion="},
    {"\\fsa", "a Morfologik dictionary"},
    {"We love Marisa", "a MARISA trie"},
    {"\\data\\", "an ARPA language model"},
    {"mmap lm ", "a KenLM language model"},
    {"GGUF", "a GGUF language model", {"\0", 1}},
    {"SQLite format 3", "an SQLite database"},
    {"bplist0", "an Apple property list"},
    {"<", "an Apple property list", "<plist"},
    {"<", "an AnySoftKeyboard or AOSP XML word list", "<wordlist"},
    {"<", "an XML or HTML document", "</"},
    {"{\\rtf", "an RTF document"},
    {"{", "JSON", "\":"},
    {"[", "JSON", "\","},
    {"%PDF-", "a PDF document"},
    {"\xD0\xCF\x11\xE0", "a Word or Excel document"},
    {"\xFD"
     "7zXZ",
     "an xz archive"},
    {"BZh", "a bzip2 archive", "1AY&SY"},
    {"7z\xBC\xAF", "a 7z archive"},
    {"", "a Hunspell affix file", "\nSFX "},
});

/// A Hunspell dictionary starts with its entry count, and has affix flags after a slash. Returns
/// such an entry, or an empty string if `text` has too few.
std::string_view findHunspellEntry(std::string_view text) {
  constexpr std::size_t kMaxLinesPerFlaggedEntry = 20;
  LineReader reader(text);
  const std::string_view countLine = reader.readLine().value_or("");
  const std::string_view count = countLine.substr(0, countLine.find("\t#"));
  if (count.find_first_not_of("0123456789") != std::string_view::npos) return {};
  std::string_view example = "word/FLAGS";
  std::size_t flaggedCount = 0;
  while (const auto line = reader.readLine()) {
    if (!line->contains('/')) continue;
    ++flaggedCount;
    // The file may be in a legacy encoding, but a message must be UTF-8.
    if (line->size() <= limits::kMaxWordLength && isUtf8(*line)) example = *line;
  }
  return flaggedCount > 0 && flaggedCount * kMaxLinesPerFlaggedEntry >= reader.lineNumber()
             ? example
             : "";
}

}  // namespace

void rejectUnsupportedFormat(std::string_view bytes) {
  constexpr std::size_t kMaxExaminedBytes = 1 << 16;
  const std::string_view head = stripByteOrderMark(bytes).substr(0, kMaxExaminedBytes);
  // Unigram counts of a language model may start with one of its special tokens, which is not XML.
  for (const char* token : {"<s>", "</s>", "<S>", "</S>", "<unk>", "<UNK>"}) {
    if (head.starts_with(token)) return;
  }
  const auto reject = [](std::string_view name) {
    throw Error(formatCompact(
        "the file is {}, which is not supported: expected text with one word on each line, an "
        "AOSP .dict or .combined file, or a Gboard export",
        name));
  };
  for (const auto& [prefix, name, marker] : kFormatSignatures) {
    if (head.starts_with(prefix) && head.contains(marker)) reject(name);
  }
  if (const std::string_view entry = findHunspellEntry(head); !entry.empty()) {
    reject(formatCompact("a Hunspell dictionary, with entries such as \"{}\"", entry));
  }
}

}  // namespace anyswipe
