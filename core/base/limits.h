#pragma once

#include <cstddef>

/// Input size limits, set above realistic sizes. A parser rejects input as soon as it exceeds one,
/// and names the limit in its error.
namespace anyswipe::limits {

inline constexpr std::size_t kMaxSwipePointCount = 10'000;
inline constexpr std::size_t kMaxLayoutKeyCount = 256;
inline constexpr std::size_t kMaxLayoutBytes = 1'000'000;
inline constexpr std::size_t kMaxWordLength = 64;
inline constexpr std::size_t kMaxLexiconWordCount = 5'000'000;
/// The languages and lists of extra words in one decoder.
inline constexpr std::size_t kMaxLexiconCount = 16;
/// Several times the size of a corpus row with kMaxSwipePointCount points.
inline constexpr std::size_t kMaxRowBytes = 8'000'000;
inline constexpr int kMaxNestingDepth = 64;

}  // namespace anyswipe::limits
