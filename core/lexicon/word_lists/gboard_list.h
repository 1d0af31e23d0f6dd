#pragma once

#include <set>
#include <string>
#include <string_view>

#include "core/lexicon/word_lists/word_list.h"

namespace anyswipe {

/// Parses the personal dictionary that Gboard exports, line by line, including comment lines. Its
/// tab-separated columns are a shortcut, the word and a language tag. It has no counts.
class GboardListParser {
 public:
  static bool matchesFirstLine(std::string_view line);

  void read(std::string_view line);
  [[nodiscard]] std::size_t size() const { return list_.entries.size(); }
  WordList finish() &&;

 private:
  WordList list_;
  std::size_t wordColumn_ = 1;
  std::size_t languageColumn_ = 2;
  std::set<std::string> languages_;
};

}  // namespace anyswipe
