#pragma once

#include <string>

#include "collector/export/summary.h"

namespace anyswipe::collector {

/// Returns the dataset card: the README.md of a Hugging Face dataset.
std::string writeCard(const ExportSummary& summary);

/// For an export that recorded no copy of its card: whether `oldCard` differs from `newCard` only
/// as an earlier card of the same collection does, in its counts and in rows added since.
bool isUneditedCard(std::string_view oldCard, std::string_view newCard);

}  // namespace anyswipe::collector
