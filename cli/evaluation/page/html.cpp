#include "cli/evaluation/page/html.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <map>
#include <span>

#include "cli/evaluation/abbreviate.h"

namespace anyswipe::cli {
namespace {

constexpr unsigned char kDocumentBytes[] = {
#embed "document.html"
};
constexpr unsigned char kTemplateBytes[] = {
#embed "templates.html"
};
constexpr unsigned char kStyleBytes[] = {
#embed "page.css"
};

std::string_view toStringView(std::span<const unsigned char> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string removeIndentation(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c != ' ' || !result.ends_with('\n')) result += c;
  }
  return result;
}

/// Returns the content of each <template> element, by its ID.
std::map<std::string, std::string> parseTemplates(std::string_view text) {
  constexpr std::string_view kStartTag = R"(<template id=")";
  std::map<std::string, std::string> templates;
  for (std::size_t start = 0; (start = text.find(kStartTag, start)) != std::string_view::npos;) {
    start += kStartTag.size();
    const std::size_t contentStart = text.find('>', start) + 1;
    templates.emplace(text.substr(start, text.find('"', start) - start),
                      removeIndentation(text.substr(
                          contentStart, text.find("</template>", start) - contentStart)));
  }
  return templates;
}

std::string_view findCharacterEscape(char c) {
  switch (c) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return "&quot;";
    case '\'':
      return "&#39;";
    default:
      // HTML forbids most control characters, even as references.
      return (c >= '\0' && c < ' ') || c == '\x7F' ? "\uFFFD" : "";
  }
}

}  // namespace

Html::Html(std::string_view text) {
  for (const char& c : text) {
    const std::string_view escape = findCharacterEscape(c);
    markup_ += escape.empty() ? std::string_view(&c, 1) : escape;
  }
}

Html Html::render(std::string_view templateId, std::initializer_list<Field> fields) {
  static const auto kTemplates = parseTemplates(toStringView(kTemplateBytes));
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const auto& [name, value] : fields) arguments.push_back(fmt::arg(name, value.markup_));
  Html html;
  html.markup_ = fmt::vformat(kTemplates.at(std::string(templateId)), arguments);
  return html;
}

std::string Html::renderDocument(const Html& title, const Html& body) {
  return fmt::format(fmt::runtime(toStringView(kDocumentBytes)), fmt::arg("title", title.markup_),
                     fmt::arg("style", toStringView(kStyleBytes)), fmt::arg("body", body.markup_));
}

Html renderUserText(std::string_view text) {
  return Html::render("user-text", {{"text", abbreviate(text)}});
}

std::string formatCount(std::size_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string formatCount(std::size_t count, std::string_view singular, std::string_view plural) {
  return fmt::format("{} {}", formatCount(count), count == 1 ? singular : plural);
}

std::string formatPercentage(double proportion) { return fmt::format("{:.1f}", 100 * proportion); }

}  // namespace anyswipe::cli
