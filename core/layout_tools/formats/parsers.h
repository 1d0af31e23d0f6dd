// The parser of each import format. docs/reference/layout-formats.md describes their rules.
#pragma once

#include <string_view>

#include "core/layout_tools/formats/parsed_layout.h"
#include "core/text/document.h"

namespace anyswipe {

/// `language` selects the letters of language-dependent keys. If it is empty, the file's first
/// language is used.
ParsedLayout parseFutoLayout(const Node& keyboard, std::string_view language);
/// `language` selects the keys that the app appends to its plain QWERTY and QWERTZ.
ParsedLayout parseHeliBoardText(std::string_view text, std::string_view language);
ParsedLayout parseHeliBoardJson(const Node& rows);
ParsedLayout parseFlorisBoardLayout(const Node& list);
ParsedLayout parseUnexpectedKeyboardLayout(const Node& keyboard);
/// `rows` is the array from keyboard-layout-editor.com, which may start with a metadata object.
ParsedLayout parseKleLayout(const Node& rows, const Unicode& unicode);
/// Parses the format "rows", which has one line of letters for each row.
ParsedLayout parseRowsLayout(std::string_view text, const Unicode& unicode);

}  // namespace anyswipe
