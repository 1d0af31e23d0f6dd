#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace anyswipe {

/// Finds the most frequent keys of a stream in bounded memory, with the Misra-Gries algorithm.
/// Counts are exact until the stream has more than `capacity` distinct keys. After that, every key
/// that makes up more than 1 / `capacity` of the stream is still retained.
template <typename Example>
class FrequentItems {
 public:
  struct Item {
    /// The number of occurrences since the key was last inserted.
    std::size_t count = 0;
    /// An upper bound on the number of occurrences before that.
    std::size_t maxUndercount = 0;
    /// From the first counted occurrence.
    Example example;
  };

  explicit FrequentItems(std::size_t capacity) : capacity_(capacity) {}

  void add(std::string key, Example example) {
    if (const auto found = items_.find(key); found != items_.end()) {
      ++found->second.count;
    } else if (items_.size() < capacity_) {
      items_.emplace(std::move(key), Item{1, maxEvictedCount_, std::move(example)});
    } else {
      ++maxEvictedCount_;
      std::erase_if(items_, [&](const auto& entry) {
        return entry.second.count + entry.second.maxUndercount <= maxEvictedCount_;
      });
    }
  }

  /// A key that is not retained occurred at most this many times. 0 if all counts are exact.
  [[nodiscard]] std::size_t maxEvictedCount() const { return maxEvictedCount_; }

  /// Returns up to `maxItemCount` items by descending count. Ties are in the order of their keys.
  [[nodiscard]] std::vector<Item> listMostFrequent(std::size_t maxItemCount) const {
    std::vector<Item> items;
    items.reserve(items_.size());
    for (const auto& [key, item] : items_) items.push_back(item);
    std::ranges::stable_sort(items, std::ranges::greater{}, &Item::count);
    items.resize(std::min(items.size(), maxItemCount));
    return items;
  }

 private:
  std::size_t capacity_;
  std::size_t maxEvictedCount_ = 0;
  std::map<std::string, Item> items_;
};

}  // namespace anyswipe
