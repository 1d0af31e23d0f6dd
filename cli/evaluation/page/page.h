#pragma once

#include <string>

#include "cli/evaluation/eval_options.h"
#include "cli/evaluation/page/page_data.h"

namespace anyswipe::cli {

/// Returns the HTML document of --report. It has no scripts and makes no requests.
std::string renderPage(const PageData& data, const EvalOptions& options);

}  // namespace anyswipe::cli
