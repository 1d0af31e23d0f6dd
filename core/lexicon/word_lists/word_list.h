#pragma once

#include <string_view>
#include <vector>

#include "core/lexicon/lexicon.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// The frequency of each word of a list that has no counts.
inline constexpr std::uint8_t kDefaultWordFrequency = 100;

struct WordList {
  std::vector<WordEntry> entries;
  LexiconMetadata metadata;
};

/// Parses an AOSP .dict or .combined file, a Gboard export or a plain list. An Error names the line
/// number or the byte offset. Up to one invalid line per 1,000 words is skipped, and reported in
/// `metadata.warning`.
WordList parseWordList(std::string_view bytes, const Unicode& unicode);

}  // namespace anyswipe
