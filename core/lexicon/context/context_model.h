#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/lexicon/context/context_file.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// A sparse log-linear model of how the preceding words change a word's probability. Each of its
/// tables relates some of those words, or their classes, to the next word or to its class.
class ContextModel {
 public:
  /// The part of a query that depends only on the text before the caret. It is valid only for the
  /// model that returned it. A default-constructed one gives every word the ratio 0.
  struct History {
    struct Row {
      std::uint32_t tableIndex;
      std::uint32_t rowIndex;
    };

    std::vector<float> classLogRatios;
    /// The matching rows of the tables whose columns are words.
    std::vector<Row> wordRows;
    const Unicode* unicode = nullptr;
  };

  struct Prediction {
    std::string spelling;
    /// ln P(word | history), among the words that can be predicted.
    float logProbability = 0;
  };

  /// Parses the contents of a .context file. `bytes` need not outlive the model.
  explicit ContextModel(std::string_view bytes) : parameters_(readContextFile(bytes)) {}

  /// Examines only the last few tokens of the last sentence of `textBeforeCaret`. `unicode` must
  /// outlive the result.
  [[nodiscard]] History findHistory(std::string_view textBeforeCaret, const Unicode& unicode) const;
  /// Returns ln P(word | history) − ln P(word). `spelling` is as a lexicon has it: in NFC, and
  /// without a capital that is due to its position.
  [[nodiscard]] float computeLogProbabilityRatio(const History& history,
                                                 std::string_view spelling) const;
  /// Returns up to `count` of the most probable next words, best first. A version 1 file has none.
  [[nodiscard]] std::vector<Prediction> predictWords(const History& history,
                                                     std::size_t count) const;

 private:
  [[nodiscard]] History findFoldedHistory(std::string_view text, const Unicode& unicode) const;
  [[nodiscard]] ContextWindow findWindow(std::string_view text, const Unicode& unicode) const;

  ContextParameters parameters_;
};

}  // namespace anyswipe
