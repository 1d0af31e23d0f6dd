#include "core/corpus/evaluation/frequent_items.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/simulation/random.h"

namespace anyswipe {
namespace {

TEST(FrequentItems, CountsAreExactWithinCapacity) {
  FrequentItems<int> items(3);
  int index = 0;
  for (const char* key : {"c", "b", "a", "b", "c", "b", "a"}) items.add(key, index++);
  const auto mostFrequent = items.listMostFrequent(2);
  ASSERT_EQ(mostFrequent.size(), 2U);
  EXPECT_EQ(std::pair(mostFrequent[0].count, mostFrequent[0].example), std::pair(3UZ, 1));
  EXPECT_EQ(std::pair(mostFrequent[1].count, mostFrequent[1].example), std::pair(2UZ, 2));
  EXPECT_EQ(items.maxEvictedCount(), 0U);
}

TEST(FrequentItems, BoundsHoldBeyondCapacity) {
  constexpr std::size_t kCapacity = 50;
  constexpr std::size_t kStreamLength = 20'000;
  Random random(1);
  FrequentItems<int> items(kCapacity);
  std::map<int, std::size_t> trueCounts;
  for (std::size_t i = 0; i < kStreamLength; ++i) {
    const auto key = static_cast<int>(std::exp(random.uniform(0, 8)));
    items.add(std::to_string(key), key);
    ++trueCounts[key];
  }
  EXPECT_GT(items.maxEvictedCount(), 0U);
  EXPECT_LE(items.maxEvictedCount(), kStreamLength / kCapacity);

  const auto retained = items.listMostFrequent(kStreamLength);
  EXPECT_LE(retained.size(), kCapacity);
  for (const auto& [count, maxUndercount, key] : retained) {
    EXPECT_LE(count, trueCounts[key]);
    EXPECT_GE(count + maxUndercount, trueCounts[key]);
    trueCounts.erase(key);
  }
  for (const auto& [key, count] : trueCounts) EXPECT_LE(count, items.maxEvictedCount()) << key;
}

}  // namespace
}  // namespace anyswipe
