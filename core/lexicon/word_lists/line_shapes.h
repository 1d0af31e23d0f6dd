// Distinguishes table rows, phrases and sentences, in a bounded sample of a text's lines.
#pragma once

#include <string_view>

#include "core/text/unicode.h"

namespace anyswipe {

enum class TextKind { kWordList, kAmbiguous, kRunningText };

/// Classifies any bytes by the proportion of their lines that are sentences. Binary data and tables
/// are kWordList.
TextKind classifyText(std::string_view text, const Unicode& unicode);

/// Whether each line of `text` is one word or phrase, so that its spaces do not separate columns.
bool isSingleColumnList(std::string_view text, const Unicode& unicode);

/// Whether `line` has a tab, ";", "|" or "," that is not punctuation, which a space would follow.
bool hasColumnSeparator(std::string_view line);

/// Whether `line` may be a word and its count. "Route 66" is a name, because it has a capital.
bool resemblesCountedWord(std::string_view line, const Unicode& unicode);

}  // namespace anyswipe
