#pragma once

#include "cli/evaluation/eval_options.h"
#include "cli/evaluation/page/swipe_drawer.h"

namespace anyswipe::cli {

/// Renders the sections of the page that show misses.
class MissRenderer {
 public:
  explicit MissRenderer(const EvalOptions& options) : options_(options) {}

  Html renderConfusions(const PageData& data);
  Html renderSample(const PageData& data);
  /// Call it after rendering both sections.
  [[nodiscard]] const Html& keyboardDefinitions() const { return drawer_.keyboardDefinitions(); }

 private:
  Html renderMiss(const DrawnMiss& miss);

  const EvalOptions& options_;
  SwipeDrawer drawer_;
};

}  // namespace anyswipe::cli
