#pragma once

#include <functional>

namespace anyswipe {

/// Receives the completed fraction of a task, from 0 to 1. It may be empty.
using BuildProgressCallback = std::function<void(float)>;

/// Returns a callback for a step that spans the fractions from `start` to `end` of the task that
/// `onProgress` tracks. The result is never empty.
inline BuildProgressCallback scaleProgress(const BuildProgressCallback& onProgress, float start,
                                           float end) {
  return [=](float fraction) {
    if (onProgress) onProgress(start + fraction * (end - start));
  };
}

}  // namespace anyswipe
