#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace anyswipe::cli {

inline constexpr std::string_view kNeuralEngine = "neural";
inline constexpr std::string_view kTemplateEngine = "template";

/// The options that `decode` and `eval` share. If `layout` or `lexicons` is empty, each row's
/// "layout" or "language" field selects it.
struct DecodeOptions {
  std::string layout;
  /// The first is the primary language.
  std::vector<std::string> lexicons;
  std::string model;
  std::string engine{kNeuralEngine};
  bool usesContext = false;
  bool revises = false;
  std::size_t candidateCount = 10;
  std::vector<std::string> files;
};

}  // namespace anyswipe::cli
