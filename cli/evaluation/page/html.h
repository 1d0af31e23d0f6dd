// Builds the page from the templates in this directory, which the build embeds.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace anyswipe::cli {

/// Markup. A string converts to it implicitly and is escaped, so text cannot become markup.
class Html {
 public:
  Html() = default;
  /// `text` must be UTF-8.
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  using Field = std::pair<const char*, Html>;

  /// Returns the <template> with the ID `templateId`, with each "{name}" replaced by that field.
  static Html render(std::string_view templateId, std::initializer_list<Field> fields = {});
  /// Returns the whole document, with `body` as its content.
  static std::string renderDocument(const Html& title, const Html& body);

  Html& operator+=(const Html& other) {
    markup_ += other.markup_;
    return *this;
  }

 private:
  std::string markup_;
};

/// Abbreviates `text`, which comes from the input, and isolates its writing direction.
Html renderUserText(std::string_view text);

/// Returns `count` with thousands separators.
std::string formatCount(std::size_t count);
/// Returns "1 swipe" or "1,200 swipes".
std::string formatCount(std::size_t count, std::string_view singular, std::string_view plural);
/// Returns a proportion as a percentage with one decimal, without the percent sign.
std::string formatPercentage(double proportion);

}  // namespace anyswipe::cli
