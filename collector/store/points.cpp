// Format: the point count, then a column each for x, y and t. A column is a scale index followed by
// zigzag-coded deltas. A value is coded as an integer at the column's decimal scale, or as its raw
// IEEE 754 bits if no scale is lossless. Every number is a varint.
#include "collector/store/points.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "collector/store/store_error.h"
#include "core/base/varint.h"

namespace anyswipe::collector {
namespace {

constexpr std::array kColumns{&Point::x, &Point::y, &Point::t};
constexpr std::array kScales{1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
constexpr std::size_t kRawBitsScaleIndex = kScales.size();

std::uint64_t encodeValue(double value, std::size_t scaleIndex) {
  if (scaleIndex == kRawBitsScaleIndex) return std::bit_cast<std::uint64_t>(value);
  const double scaled = value * kScales[scaleIndex];
  return std::abs(scaled) < 0x1p53 ? std::llround(scaled) : 0;
}

double decodeValue(std::uint64_t code, std::size_t scaleIndex) {
  if (scaleIndex == kRawBitsScaleIndex) return std::bit_cast<double>(code);
  return static_cast<double>(static_cast<std::int64_t>(code)) / kScales[scaleIndex];
}

[[noreturn]] void throwCorruptPoints() {
  throw DatabaseError("a swipe's packed points are corrupt");
}

std::uint64_t consumeNumber(std::string_view& bytes) {
  if (const auto number = consumeVarint(bytes)) return *number;
  throwCorruptPoints();
}

}  // namespace

std::string packPoints(std::span<const Point> points) {
  std::string bytes;
  appendVarint(bytes, points.size());
  for (const auto column : kColumns) {
    std::size_t scaleIndex = 0;
    const auto isLossless = [&](const Point& point) {
      const double decoded = decodeValue(encodeValue(point.*column, scaleIndex), scaleIndex);
      return encodeValue(decoded, kRawBitsScaleIndex) ==
             encodeValue(point.*column, kRawBitsScaleIndex);
    };
    while (scaleIndex < kRawBitsScaleIndex && !std::ranges::all_of(points, isLossless))
      ++scaleIndex;
    appendVarint(bytes, scaleIndex);

    std::uint64_t code = 0;
    for (const Point& point : points) {
      const std::uint64_t delta = encodeValue(point.*column, scaleIndex) - code;
      // Zigzag coding, so that a small negative delta has a short varint too.
      appendVarint(bytes, (delta << 1) ^ -(delta >> 63));
      code += delta;
    }
  }
  return bytes;
}

std::vector<Point> unpackPoints(std::string_view bytes) {
  const std::uint64_t pointCount = consumeNumber(bytes);
  if (pointCount > bytes.size()) throwCorruptPoints();
  std::vector<Point> points(pointCount);
  for (const auto column : kColumns) {
    const std::uint64_t scaleIndex = consumeNumber(bytes);
    if (scaleIndex > kRawBitsScaleIndex) throwCorruptPoints();
    std::uint64_t code = 0;
    for (Point& point : points) {
      const std::uint64_t delta = consumeNumber(bytes);
      code += (delta >> 1) ^ -(delta & 1);
      point.*column = decodeValue(code, scaleIndex);
    }
  }
  return points;
}

}  // namespace anyswipe::collector
