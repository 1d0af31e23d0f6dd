// Serializes analysis results for the CLI and the npm package. wasm/tools/types.ts documents the
// fields.
#pragma once

#include "core/base/json.h"
#include "core/layout_tools/inspection.h"
#include "core/layout_tools/optimizer/optimizer.h"
#include "core/layout_tools/typing_test.h"

namespace anyswipe {

Json toJson(const LayoutScore& score);
Json toJson(const Optimizer::Result& best);
Json toJson(const Inspection& inspection);
Json toJson(const TypingResult& result);

}  // namespace anyswipe
