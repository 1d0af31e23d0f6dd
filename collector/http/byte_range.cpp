#include "collector/http/byte_range.h"

#include <algorithm>
#include <charconv>
#include <memory>

namespace anyswipe::collector {
namespace {

std::optional<std::uint64_t> parseUnsigned(std::string_view digits) {
  std::uint64_t value = 0;
  const auto [next, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool isValid = error == std::errc() && next == std::to_address(digits.end());
  return isValid ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<ByteRange> parseByteRange(std::string_view header, std::uint64_t contentSize) {
  constexpr std::string_view kUnit = "bytes=";
  if (!header.starts_with(kUnit) || !header.contains('-')) return std::nullopt;
  header.remove_prefix(kUnit.size());
  const std::string_view firstDigits = header.substr(0, header.find('-'));
  const std::string_view lastDigits = header.substr(firstDigits.size() + 1);
  const auto first = parseUnsigned(firstDigits);
  const auto last = lastDigits.empty() && first ? UINT64_MAX : parseUnsigned(lastDigits);
  if (!last) return std::nullopt;
  if (firstDigits.empty()) {
    const std::uint64_t suffixSize = std::min(*last, contentSize);
    return ByteRange{contentSize - suffixSize, suffixSize};
  }
  if (!first || *last < *first) return std::nullopt;
  if (*first >= contentSize) return ByteRange{};
  return ByteRange{*first, std::min(*last, contentSize - 1) - *first + 1};
}

}  // namespace anyswipe::collector
