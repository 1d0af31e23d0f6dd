// Unsigned LEB128 integers: seven bits per byte, least significant first. The top bit of a byte is
// set if another byte follows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace anyswipe {

inline void appendVarint(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

/// Decodes a varint and removes it from the front of `bytes`. Returns nullopt if it is truncated or
/// longer than ten bytes.
inline std::optional<std::uint64_t> consumeVarint(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & 0x7F) << shift;
    if (byte < 0x80) return number;
  }
  return std::nullopt;
}

}  // namespace anyswipe
