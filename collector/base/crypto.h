#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace anyswipe::collector {

/// Returns 64 lowercase hexadecimal digits.
std::string sha256Hex(std::string_view bytes);
bool isSha256Hex(std::string_view text);

/// Returns `byteCount` cryptographically random bytes, in hexadecimal.
std::string generateRandomToken(std::size_t byteCount = 24);
/// Returns a version 4 UUID.
std::string generateUuid();
/// Returns a uniform random integer in [0, `bound`).
std::uint32_t generateRandomInteger(std::uint32_t bound);

/// The running time reveals neither whether nor where `a` and `b` differ.
bool constantTimeEquals(std::string_view a, std::string_view b);

}  // namespace anyswipe::collector
