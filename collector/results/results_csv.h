#pragma once

#include <span>

#include "collector/results/results.h"

namespace anyswipe::collector {

/// Returns a header, and a row for each participant and condition, or for each of their blocks. A
/// spreadsheet evaluates no cell of it as a formula.
std::string formatResultsCsv(std::span<const StudyResults> studies, bool hasRowPerBlock);

}  // namespace anyswipe::collector
