#include "core/lexicon/word_lists/gboard_list.h"

#include <algorithm>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/lexicon/word_lists/table_cells.h"
#include "core/text/plain_text.h"
#include "core/text/text_fields.h"

namespace anyswipe {

bool GboardListParser::matchesFirstLine(std::string_view line) {
  return toAsciiLowerCase(trimWhitespace(line)).starts_with("# gboard dictionary");
}

void GboardListParser::read(std::string_view line) {
  constexpr std::string_view kFormatPrefix = "# gboard dictionary format:";
  if (const std::string lowerCase = toAsciiLowerCase(line); lowerCase.starts_with(kFormatPrefix)) {
    const Cells names = splitCells(std::string_view(lowerCase).substr(kFormatPrefix.size()), ' ');
    wordColumn_ = std::ranges::find(names, "word") - names.begin();
    languageColumn_ = std::ranges::find(names, "language_tag") - names.begin();
    return;
  }
  // A shortcut may itself start with "#".
  if (line.starts_with('#') && !line.contains('\t')) return;
  const Cells cells = splitCells(line, '\t');
  if (wordColumn_ >= cells.size()) {
    throw Error(formatCompact("expected a word in tab-separated column {}", wordColumn_ + 1));
  }
  checkSpelling(cells[wordColumn_]);
  list_.entries.push_back({std::string(cells[wordColumn_]), kDefaultWordFrequency});
  const std::string_view tag = languageColumn_ < cells.size() ? cells[languageColumn_] : "";
  languages_.insert(toAsciiLowerCase(stripRegionSubtag(tag)));
}

WordList GboardListParser::finish() && {
  if (languages_.size() == 1) list_.metadata.language = *languages_.begin();
  list_.metadata.summary = "a Gboard dictionary";
  return std::move(list_);
}

}  // namespace anyswipe
