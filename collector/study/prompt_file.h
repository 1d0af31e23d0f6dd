// Parses an operator's prompt file. docs/guide/collecting.md describes the format.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/corpus/prompts/prompt_set.h"
#include "core/layout/layout.h"

namespace anyswipe {

/// The layouts that a study offers.
struct OfferedLayouts {
  std::span<const Layout> layouts = {};
  /// If false, donors may also use custom layouts.
  bool areFixed = false;
};

struct PromptFile {
  std::vector<std::string> sentences;
  /// The numbers of the lines that were skipped, by reason.
  std::map<std::string, std::vector<std::size_t>> skippedLines;
  /// The numbers of the lines that were kept but that no offered layout can spell, by reason.
  std::map<std::string, std::vector<std::size_t>> unspellableLines;

  /// Returns one message per reason, with its first few line numbers.
  [[nodiscard]] std::vector<std::string> formatWarnings() const;
};

/// Reads one sentence per line. Blank lines, # comments and duplicates are skipped silently. Throws
/// an Error if `text` is not UTF-8, or has no prompts or too many.
PromptFile readPromptFile(std::string_view text, const PromptFilter& filter, const Unicode& unicode,
                          OfferedLayouts offered = {});

}  // namespace anyswipe
