// The file is a header followed by a Patricia trie. Integers are big-endian.
//
//   header       u32 magic number, u16 version, u16 flags, u32 header size, key and value strings
//   node array   the node count (two bytes if the top bit is set), then the nodes
//   node         u8 flags, a character or a string, [u8 frequency], [offset of the children's node
//                array, relative to this field], [shortcut list], [bigram list]
//   character    one byte from 0x20, or a three-byte code point. The byte 0x1F ends a string
#include "core/lexicon/word_lists/aosp_dictionary.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"

namespace anyswipe {
namespace {

class AospDictionaryParser {
 public:
  explicit AospDictionaryParser(std::string_view bytes) : bytes_(bytes), isVisited_(bytes.size()) {}

  WordList parse() && {
    readHeader();
    readNodeArray();
    return std::move(list_);
  }

 private:
  /// The low bits of a node's flags. The top two are the size of its children's offset.
  enum NodeFlag : std::uint8_t {
    kIsOffensive = 0x01,
    kIsNotAWord = 0x02,
    kHasBigrams = 0x04,
    kHasShortcuts = 0x08,
    kIsTerminal = 0x10,
    kHasString = 0x20,
  };
  static constexpr std::uint32_t kTerminator = 0x1F;
  static constexpr std::uint32_t kFirstOneByteCode = 0x20;

  [[noreturn]] void throwError(std::string_view cause) const {
    throw Error(formatCompact("byte {} of the AOSP binary dictionary: {}", offset_, cause));
  }

  /// Each byte belongs to one node. Rejecting a second read stops cycles and shared subtrees, which
  /// could otherwise expand to any number of words.
  std::uint32_t readInteger(std::size_t byteCount) {
    std::uint32_t value = 0;
    for (; byteCount > 0; --byteCount) {
      if (offset_ >= bytes_.size()) throwError("the file is truncated");
      if (isVisited_[offset_]) throwError("two nodes overlap, so the file is corrupt");
      isVisited_[offset_] = true;
      value = (value << 8U) | static_cast<std::uint8_t>(bytes_[offset_++]);
    }
    return value;
  }

  /// Appends one character to `text`, or returns false at a terminator.
  bool readCharacter(std::u32string& text) {
    std::uint32_t code = readInteger(1);
    if (code == kTerminator) return false;
    if (code < kFirstOneByteCode) {
      code = (code << 16U) | readInteger(2);
    } else if (!codePointTable_.empty()) {
      const std::size_t index = code - kFirstOneByteCode;
      code = index < codePointTable_.size() ? codePointTable_[index] : 0;
    }
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
      throwError("invalid character code");
    }
    text += static_cast<char32_t>(code);
    return true;
  }

  void readString(std::u32string& text) {
    while (readCharacter(text)) {
    }
  }

  void readHeader() {
    readInteger(4);
    version_ = readInteger(2);
    if (version_ != 2 && version_ != 201 && version_ != 202) {
      throwError(formatCompact(
          "format version {} is not supported, expected 2, 201 or 202{}", version_,
          version_ / 100 == 4 ? ". Version 4 is a keyboard's history: export its words as text"
                              : ""));
    }
    readInteger(2);
    const std::size_t headerSize = readInteger(4);
    std::u32string codePointTable;
    while (offset_ < headerSize) {
      std::u32string key;
      std::u32string value;
      readString(key);
      readString(value);
      if (key == U"locale") list_.metadata.language = stripRegionSubtag(toUtf8(value));
      if (key == U"codePointTable") codePointTable = std::move(value);
    }
    if (offset_ != headerSize) throwError(formatCompact("invalid header size {}", headerSize));
    codePointTable_ = std::move(codePointTable);
  }

  /// The recursion depth is bounded by the word length, since each node adds a character.
  void readNodeArray() {
    std::uint32_t nodeCount = readInteger(1);
    if (nodeCount >= 0x80) nodeCount = ((nodeCount - 0x80) << 8U) | readInteger(1);
    const std::size_t prefixLength = word_.size();
    for (; nodeCount > 0; --nodeCount) {
      const std::uint32_t flags = readInteger(1);
      if (!readCharacter(word_)) throwError("a node has no character");
      if ((flags & kHasString) != 0) readString(word_);
      if (word_.size() > limits::kMaxWordLength) {
        throwError(
            formatCompact("a word is longer than the limit of {} letters", limits::kMaxWordLength));
      }
      if ((flags & kIsTerminal) != 0) addWord(flags, readInteger(1));
      const std::size_t fieldOffset = offset_;
      const std::size_t childrenOffset = fieldOffset + readInteger(flags >> 6U);
      skipAttributes(flags);
      if (childrenOffset != fieldOffset) {
        const std::size_t siblingOffset = std::exchange(offset_, childrenOffset);
        readNodeArray();
        offset_ = siblingOffset;
      }
      word_.resize(prefixLength);
    }
  }

  void skipAttributes(std::uint32_t nodeFlags) {
    if ((nodeFlags & kHasShortcuts) != 0) {
      // The list's size includes this field.
      const std::size_t listSize = readInteger(2);
      if (listSize < 2) throwError("invalid shortcut list size");
      readInteger(listSize - 2);
    }
    // A bigram is a flags byte, which has a continuation bit and the size of the offset after it.
    for (bool hasNext = (nodeFlags & kHasBigrams) != 0; hasNext;) {
      const std::uint32_t flags = readInteger(1);
      hasNext = flags >= 0x80;
      readInteger((flags >> 4U) & 3U);
    }
  }

  void addWord(std::uint32_t flags, std::uint32_t frequency) {
    if ((flags & kIsNotAWord) != 0) return;
    if (word_.contains(U'\n')) throwError("a word contains a line feed");
    // As in a .combined file, frequency 0 means "never suggest". So does the flag in version 2.
    ProfanityLevel profanity = frequency == 0 ? ProfanityLevel::kSlur : ProfanityLevel::kNone;
    if ((flags & kIsOffensive) != 0) {
      profanity = version_ == 2 ? ProfanityLevel::kSlur : ProfanityLevel::kSwearWord;
    }
    list_.entries.push_back({toUtf8(word_), static_cast<std::uint8_t>(frequency), profanity});
    checkWordCount(list_.entries.size());
  }

  std::string_view bytes_;
  std::vector<bool> isVisited_;
  std::size_t offset_ = 0;
  std::uint32_t version_ = 0;
  /// If not empty, the characters of the one-byte codes, which are otherwise Latin-1.
  std::u32string codePointTable_;
  std::u32string word_;
  WordList list_;
};

/// Normalizes the spellings to NFC in batches, because each call of `unicode` may be slow.
void composeSpellings(std::span<WordEntry> entries, const Unicode& unicode) {
  constexpr std::size_t kBatchSize = 10'000;
  while (!entries.empty()) {
    const auto batch = entries.first(std::min(entries.size(), kBatchSize));
    entries = entries.subspan(batch.size());
    std::string joined;
    for (const WordEntry& entry : batch) (joined += entry.spelling) += '\n';
    const std::string composed = unicode.compose(joined);
    if (composed == joined) continue;
    for (WordEntry& entry : batch) entry.spelling = unicode.compose(entry.spelling);
  }
}

}  // namespace

WordList parseAospDictionary(std::string_view bytes, const Unicode& unicode) {
  WordList list = AospDictionaryParser(bytes).parse();
  composeSpellings(list.entries, unicode);
  list.metadata.summary = "an AOSP binary dictionary";
  return list;
}

}  // namespace anyswipe
