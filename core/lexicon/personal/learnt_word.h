#pragma once

#include <cstdint>
#include <string>

namespace anyswipe {

/// A word of the user dictionary, and the number of times that it has been used.
struct LearntWord {
  std::string word;
  std::uint32_t count = 0;

  friend bool operator==(const LearntWord&, const LearntWord&) = default;
};

}  // namespace anyswipe
