#pragma once

#include <span>
#include <string>
#include <vector>

#include "collector/study/prompt_sets.h"
#include "core/base/json.h"

namespace anyswipe::collector {

/// Returns the "design" of study.json: the conditions, and each order's phrases. It depends only on
/// `study`, which must have a design, and on `sets`. Throws an Error if the layouts of a language
/// have no prompt in common.
Json buildSchedule(const StudySettings& study, std::span<const PromptDocument> sets,
                   std::vector<std::string>& warnings);

}  // namespace anyswipe::collector
