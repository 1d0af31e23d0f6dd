#include "core/lexicon/lexicon_file.h"

#include <algorithm>
#include <utility>

#include "core/base/binary_file.h"
#include "core/base/limits.h"
#include "core/lexicon/composition/affix_learning.h"
#include "core/lexicon/word_lists/word_list.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

// The body has the language, the notice and a word table. Version 2 then adds a u32 that is 1 for
// Affixes::hasCompounds, a word table each for the prefixes, links and suffixes, and a block that
// is empty or a context model file.
//
// A word table is four blocks. Each is a column with one item per word, in the byte order of the
// spellings. The columnar layout compresses well. Spellings are front-coded.
//
//   prefix length   one byte: the number of leading bytes shared with the previous word
//   suffix          the rest of the spelling, followed by kEndOfWord
//   frequency       one byte
//   profanity       one byte
constexpr BinaryFormat kFormat{.name = "lexicon", .signature = "\x89SWIPLEX", .version = 2};
constexpr char kEndOfWord = '\xFF';  // never part of UTF-8
static_assert(limits::kMaxWordLength * 4 - 1 <= 255, "a prefix length must fit in one byte");

Lexicon readWordTable(BinaryReader& reader, LexiconMetadata metadata, const Unicode& unicode) {
  const std::string_view prefixLengths = reader.readBlock();
  std::string_view suffixes = reader.readBlock();
  const std::string_view frequencies = reader.readBlock();
  const std::string_view profanityLevels = reader.readBlock();
  checkWordCount(prefixLengths.size());
  reader.require(frequencies.size() == prefixLengths.size() &&
                 profanityLevels.size() == prefixLengths.size());

  Lexicon::Columns words;
  std::size_t textBytes = suffixes.size();
  for (const char count : prefixLengths) textBytes += static_cast<std::uint8_t>(count);
  words.text.reserve(textBytes - std::min(textBytes, prefixLengths.size()));
  words.textOffsets.reserve(prefixLengths.size() + 1);
  std::string spelling;
  for (std::size_t word = 0; word < prefixLengths.size(); ++word) {
    const auto prefixLength = static_cast<std::uint8_t>(prefixLengths[word]);
    const auto profanity = static_cast<ProfanityLevel>(profanityLevels[word]);
    const std::size_t suffixLength = suffixes.find(kEndOfWord);
    reader.require(prefixLength <= spelling.size() && suffixLength != std::string_view::npos &&
                   profanity <= ProfanityLevel::kSlur);
    reader.require(std::string_view(spelling).substr(prefixLength) <
                   suffixes.substr(0, suffixLength));
    spelling.resize(prefixLength);
    spelling += suffixes.substr(0, suffixLength);
    suffixes.remove_prefix(suffixLength + 1);
    words.add(spelling, static_cast<std::uint8_t>(frequencies[word]), profanity);
  }
  return Lexicon::fromColumns(std::move(words), unicode, std::move(metadata));
}

std::shared_ptr<const Lexicon> readAffixTable(BinaryReader& reader, const std::string& language,
                                              const Unicode& unicode) {
  Lexicon table = readWordTable(reader, {language, {}}, unicode);
  return table.size() == 0 ? nullptr : std::make_shared<const Lexicon>(std::move(table));
}

Lexicon parseBinaryLexicon(std::string_view bytes, const Unicode& unicode) {
  BinaryReader reader(bytes, kFormat);
  LexiconMetadata metadata;
  metadata.language = reader.readBlock();
  metadata.notice = reader.readBlock();
  reader.require(isUtf8(metadata.language) && isUtf8(metadata.notice));
  Lexicon lexicon = readWordTable(reader, metadata, unicode);
  if (reader.version() < 2) return lexicon;

  Affixes affixes;
  affixes.hasCompounds = reader.readUint32() == 1;
  affixes.prefixes = readAffixTable(reader, metadata.language, unicode);
  affixes.links = readAffixTable(reader, metadata.language, unicode);
  affixes.suffixes = readAffixTable(reader, metadata.language, unicode);
  lexicon.setAffixes(std::move(affixes));
  if (const std::string_view context = reader.readBlock(); !context.empty())
    lexicon.setContextModel(std::string(context));
  return lexicon;
}

/// A null `lexicon` is written as an empty table.
void writeWordTable(const Lexicon* lexicon, BinaryWriter& writer) {
  std::string prefixLengths;
  std::string suffixes;
  std::string frequencies;
  std::string profanityLevels;
  std::string_view previous;
  for (WordId word = 0; word < (lexicon != nullptr ? lexicon->size() : 0); ++word) {
    const std::string_view spelling = lexicon->spelling(word);
    const auto suffixBegin = std::ranges::mismatch(spelling, previous).in1;
    prefixLengths += static_cast<char>(suffixBegin - spelling.begin());
    suffixes.append(suffixBegin, spelling.end()) += kEndOfWord;
    frequencies += static_cast<char>(lexicon->frequency(word));
    profanityLevels += static_cast<char>(lexicon->profanity(word));
    previous = spelling;
  }
  writer.writeBlock(prefixLengths);
  writer.writeBlock(suffixes);
  writer.writeBlock(frequencies);
  writer.writeBlock(profanityLevels);
}

}  // namespace

Lexicon readLexicon(std::string_view bytes, const Unicode& unicode) {
  if (kFormat.matches(bytes)) return parseBinaryLexicon(bytes, unicode);
  WordList list = parseWordList(bytes, unicode);
  Lexicon lexicon(std::move(list.entries), unicode, std::move(list.metadata));
  if (const std::string& patterns = lexicon.metadata().composition; !patterns.empty())
    lexicon.setAffixes(learnAffixes(lexicon, patterns, unicode));
  return lexicon;
}

std::string writeLexicon(const Lexicon& lexicon) {
  BinaryWriter writer;
  writer.writeBlock(lexicon.metadata().language);
  writer.writeBlock(lexicon.metadata().notice);
  writeWordTable(&lexicon, writer);
  const Affixes& affixes = lexicon.affixes();
  // The oldest version that can hold the lexicon keeps the file readable by earlier releases.
  if (affixes.empty() && lexicon.contextModelBytes().empty())
    return writer.serialize({.name = kFormat.name, .signature = kFormat.signature, .version = 1});
  writer.writeUint32(affixes.hasCompounds ? 1 : 0);
  writeWordTable(affixes.prefixes.get(), writer);
  writeWordTable(affixes.links.get(), writer);
  writeWordTable(affixes.suffixes.get(), writer);
  writer.writeBlock(lexicon.contextModelBytes());
  return writer.serialize(kFormat);
}

}  // namespace anyswipe
