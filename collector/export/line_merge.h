#pragma once

#include <string>
#include <string_view>

namespace anyswipe::collector {

struct MergeResult {
  std::string text;
  bool hasConflict = false;
};

/// A three-way merge by lines: applies the changes from `base` to `generated` to `edited`. Where
/// both have changed a line of `base` differently, `edited` wins. Line endings follow `edited`.
MergeResult mergeLines(std::string_view base, std::string_view edited, std::string_view generated);

}  // namespace anyswipe::collector
