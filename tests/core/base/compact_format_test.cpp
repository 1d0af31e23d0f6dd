#include "core/base/compact_format.h"

#include <gtest/gtest.h>

#include "core/simulation/random.h"

namespace anyswipe {
namespace {

TEST(CompactFormat, SubstitutesValuesWithoutExpandingTheirBraces) {
  EXPECT_EQ(formatCompact(R"({{"{}": {}, "n": {}}})", "{}", 0.1F, 100.0),
            R"({"{}": 0.1, "n": 100})");
}

TEST(CompactFormat, FloatsRoundTripExactly) {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const float number = random.normal() * random.logNormal(5);
    EXPECT_EQ(static_cast<float>(std::stod(toString(number))), number);
  }
}

}  // namespace
}  // namespace anyswipe
