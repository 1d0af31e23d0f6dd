#pragma once

#include <string_view>

#include "core/text/unicode.h"

namespace anyswipe {

enum class ColumnRole { kNone, kWord, kCount, kZipf, kRank, kRowNumber };

/// Returns the role that a header cell gives its column: kCount for "Word Count", "freq_2020" or
/// "Anzahl". Returns kNone if any token is unknown, as in "log frequency" or "letter count".
ColumnRole classifyColumnName(std::string_view name, const Unicode& unicode);

/// Returns the canonical name of `role`, as used in header rows and in messages.
std::string_view getRoleName(ColumnRole role);

/// Whether `cell` is the label of a spreadsheet's total row, such as "Total" or "Summe".
bool isTotalLabel(std::string_view cell, const Unicode& unicode);

}  // namespace anyswipe
