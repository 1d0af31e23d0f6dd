#pragma once

#include <string_view>

#include "core/lexicon/word_lists/word_list.h"

namespace anyswipe {

/// Parses the .combined format of the Android Open Source Project (AOSP) keyboard, line by line.
class CombinedListParser {
 public:
  static bool matchesFirstLine(std::string_view line);

  void read(std::string_view line);
  [[nodiscard]] std::size_t size() const { return list_.entries.size(); }
  WordList finish() && { return std::move(list_); }

 private:
  WordList list_;
};

}  // namespace anyswipe
