#pragma once

#include "collector/results/results.h"

namespace anyswipe::collector {

/// Returns one study of GET api/review/results: its participants' results, and the confidence
/// intervals of each condition, each block and each paired difference.
Json studyResultsToJson(const StudyResults& study);

}  // namespace anyswipe::collector
