#pragma once

namespace anyswipe::cli {

inline constexpr int kSuccess = 0;
/// The subcommand completed, but some input rows were invalid.
inline constexpr int kPartialSuccess = 1;
inline constexpr int kFailure = 2;

}  // namespace anyswipe::cli
