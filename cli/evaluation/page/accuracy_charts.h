// Each function returns a section of the page, with a chart of top-1 accuracy.
#pragma once

#include <string_view>
#include <vector>

#include "cli/evaluation/page/html.h"
#include "cli/evaluation/page/page_data.h"

namespace anyswipe::cli {

Html renderLengthChart(const Accuracy& accuracy);
Html renderParticipantChart(const ClusteredMean& top1);
/// `field` is "layout" or "language".
Html renderBreakdownChart(std::string_view field, const Breakdown& breakdown);
Html renderFileChart(const std::vector<GroupSummary>& files);

}  // namespace anyswipe::cli
