#pragma once

#include "cli/evaluation/eval_options.h"

namespace anyswipe::cli {

/// Throws an Error if standard input would be read twice, or if --report cannot be written or would
/// replace an input. It runs before decoding, which may take minutes.
void checkFileOptions(const EvalOptions& options);

}  // namespace anyswipe::cli
