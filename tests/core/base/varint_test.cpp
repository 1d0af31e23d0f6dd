#include "core/base/varint.h"

#include <gtest/gtest.h>

namespace anyswipe {
namespace {

TEST(Varint, RoundTripsEveryBitWidth) {
  for (int shift = 0; shift < 64; ++shift) {
    const std::uint64_t number = ~std::uint64_t{0} >> shift;
    std::string bytes;
    appendVarint(bytes, number);
    bytes += "rest";
    std::string_view remaining = bytes;
    EXPECT_EQ(consumeVarint(remaining), number);
    EXPECT_EQ(remaining, "rest");
  }
}

TEST(Varint, RejectsTruncatedOrOverlongInput) {
  for (const std::string& bytes :
       {std::string(), std::string("\xAC"), std::string(10, '\x80') + '\1'}) {
    std::string_view remaining = bytes;
    EXPECT_EQ(consumeVarint(remaining), std::nullopt);
  }
}

}  // namespace
}  // namespace anyswipe
