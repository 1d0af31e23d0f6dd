#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace anyswipe::collector {

struct ByteRange {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// The part of `contentSize` bytes that a Range header selects; its size is 0 if the range is
/// unsatisfiable. Returns nullopt for a header to ignore: empty, malformed, or of several ranges.
std::optional<ByteRange> parseByteRange(std::string_view header, std::uint64_t contentSize);

}  // namespace anyswipe::collector
