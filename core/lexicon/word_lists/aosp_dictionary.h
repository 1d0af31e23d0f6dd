#pragma once

#include <string_view>

#include "core/lexicon/word_lists/word_list.h"

namespace anyswipe {

/// Whether `bytes` start with the magic number of an AOSP binary .dict file.
inline bool isAospDictionary(std::string_view bytes) {
  return bytes.starts_with("\x9B\xC1\x3A\xFE");
}

/// Parses format version 2, 201 or 202 of the Android Open Source Project (AOSP) keyboard's binary
/// dictionary, in time linear in its size. An Error names the byte offset.
WordList parseAospDictionary(std::string_view bytes, const Unicode& unicode);

}  // namespace anyswipe
