#pragma once

#include <cstddef>
#include <string_view>

namespace anyswipe {

/// The options of one decode or suggestion request.
struct Query {
  /// The text before the caret. An empty string means the start of a sentence.
  std::string_view context = {};
  /// If false, the word is scored in isolation, and `context` does not affect its score.
  bool useContext = true;
  /// The maximum number of candidates to return.
  std::size_t count = 10;
  /// Whether swear words may be returned. Regardless of this flag, words in the user dictionary are
  /// allowed, and slurs that are not in it are excluded.
  bool allowSwearing = true;
};

}  // namespace anyswipe
