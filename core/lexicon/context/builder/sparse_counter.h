#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace anyswipe {

/// Sums positive amounts by index. Listing and clearing take time linear in the number of indices
/// in use.
template <typename Amount>
class SparseCounter {
 public:
  explicit SparseCounter(std::size_t size) : sums_(size) {}

  void add(std::uint16_t index, Amount amount) {
    if (sums_[index] == 0) indices_.push_back(index);
    sums_[index] += amount;
  }
  void clear() {
    for (const std::uint16_t index : indices_) sums_[index] = 0;
    indices_.clear();
  }

  [[nodiscard]] Amount operator[](std::size_t index) const { return sums_[index]; }
  [[nodiscard]] std::span<const std::uint16_t> indices() const { return indices_; }

 private:
  std::vector<Amount> sums_;
  std::vector<std::uint16_t> indices_;
};

}  // namespace anyswipe
