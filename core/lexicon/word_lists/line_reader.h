#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/text/plain_text.h"
#include "core/text/text_fields.h"

namespace anyswipe {

/// Iterates over the lines of a word list, skipping blank lines and "#" comments. Leading tabs are
/// preserved, since they can delimit empty cells.
class LineReader {
 public:
  enum class Comments { kSkip, kInclude };

  explicit LineReader(std::string_view text, Comments comments = Comments::kSkip)
      : remaining_(text), terminator_(text.contains('\n') ? '\n' : '\r'), comments_(comments) {}

  std::optional<std::string_view> readLine() {
    while (!remaining_.empty()) {
      ++lineNumber_;
      const std::size_t end = remaining_.find(terminator_);
      std::string_view line = stripByteOrderMark(remaining_.substr(0, end));
      remaining_.remove_prefix(end == std::string_view::npos ? remaining_.size() : end + 1);
      line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
      const bool isSkippedComment =
          comments_ == Comments::kSkip && trimWhitespace(line).starts_with('#');
      if (!line.empty() && !isSkippedComment) return line;
    }
    return std::nullopt;
  }

  /// The one-based number of the line that was read last.
  [[nodiscard]] std::size_t lineNumber() const { return lineNumber_; }

 private:
  std::string_view remaining_;
  char terminator_;
  Comments comments_;
  std::size_t lineNumber_ = 0;
};

inline constexpr std::size_t kMaxSampleSize = 1000;

/// Returns evenly spaced lines, because the start of a sorted list is not representative.
std::vector<std::string_view> sampleLines(std::string_view text);

}  // namespace anyswipe
