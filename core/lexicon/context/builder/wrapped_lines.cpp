#include "core/lexicon/context/builder/wrapped_lines.h"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/text/running_text.h"
#include "core/text/text_fields.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

std::size_t countCodePoints(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// Returns the width at which `lines` are wrapped, if most of those that continue a paragraph have
/// nearly the same width.
std::optional<std::size_t> findWrapWidth(std::span<const std::string_view> lines) {
  constexpr std::size_t kMinWrapWidth = 30;
  std::vector<std::size_t> widths;
  for (std::size_t index = 0; index + 1 < lines.size(); ++index) {
    if (!lines[index].empty() && !lines[index + 1].empty()) {
      widths.push_back(countCodePoints(lines[index]));
    }
  }
  if (widths.empty()) return std::nullopt;
  const auto ninthDecile = widths.begin() + std::ssize(widths) * 9 / 10;
  std::ranges::nth_element(widths, ninthDecile);
  const std::size_t wrapWidth = *ninthDecile;
  const auto fullCount =
      std::ranges::count_if(widths, [=](std::size_t width) { return 5 * width >= 4 * wrapWidth; });
  if (wrapWidth < kMinWrapWidth || 2 * fullCount <= std::ssize(widths)) return std::nullopt;
  return wrapWidth;
}

/// Decides from the rest of a text whether a hyphen at the end of a line belongs to its word.
class HyphenClassifier {
 public:
  explicit HyphenClassifier(std::string_view text) {
    TextTokenizer tokenizer(text);
    while (const auto token = tokenizer.readToken()) ++counts_[token->text];
  }

  /// `line` is without its final hyphen.
  [[nodiscard]] bool isPartOfWord(std::string_view line, std::string_view nextLine) const {
    std::string head;
    TextTokenizer tokenizer(line);
    while (const auto token = tokenizer.readToken()) head = token->text;
    const std::optional<TextToken> token = TextTokenizer(nextLine).readToken();
    const std::string tail(token ? token->text : "");
    if (getCount(head + '-' + tail) > 0) return true;
    return getCount(head + tail) == 0 && getCount(head) > 1 && getCount(tail) > 1;
  }

 private:
  [[nodiscard]] std::size_t getCount(std::string_view word) const {
    const auto found = counts_.find(word);
    return found == counts_.end() ? 0 : found->second;
  }

  std::unordered_map<std::string_view, std::size_t> counts_;
};

}  // namespace

std::string joinWrappedLines(std::string_view text) {
  std::vector<std::string_view> lines = splitLines(text);
  for (std::string_view& line : lines) line = trimWhitespace(line);
  const std::optional<std::size_t> wrapWidth = findWrapWidth(lines);
  std::optional<HyphenClassifier> hyphens;
  std::string joined;
  joined.reserve(text.size() + 1);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    joined += line;
    const bool continues = wrapWidth && index + 1 < lines.size() && !lines[index + 1].empty() &&
                           3 * countCodePoints(line) >= 2 * *wrapWidth;
    if (!continues) {
      joined += '\n';
    } else if (!line.ends_with('-') || line.ends_with(" -") || line.ends_with("--")) {
      joined += ' ';
    } else {
      if (!hyphens) hyphens.emplace(text);
      if (!hyphens->isPartOfWord(line.substr(0, line.size() - 1), lines[index + 1])) {
        joined.pop_back();
      }
    }
  }
  return joined;
}

}  // namespace anyswipe
