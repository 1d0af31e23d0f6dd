// Writes the format that context_file.h describes.
#pragma once

#include <string>
#include <vector>

#include "core/lexicon/context/context_file.h"

namespace anyswipe {

using ContextBlocks = std::vector<std::string>;

/// Returns the blocks that precede the tables.
ContextBlocks encodeContextWords(const ContextParameters& parameters,
                                 std::u32string_view letterCases);
/// The weights of `table` must fit in a signed byte.
ContextBlocks encodeContextTable(const ContextTable& table);

/// Returns the order-0 entropy of the blocks in bytes, which approximates their size after gzip.
double estimateCompressedSize(const ContextBlocks& blocks);

std::string writeContextFile(const ContextParameters& parameters, std::u32string_view letterCases);

}  // namespace anyswipe
