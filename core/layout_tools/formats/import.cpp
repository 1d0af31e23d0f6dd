#include "core/layout_tools/formats/import.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/layout/layout_json.h"
#include "core/layout_tools/formats/parsers.h"
#include "core/layout_tools/formats/relaxed_json.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

enum class Syntax : std::uint8_t { kJson, kYaml, kXml, kLines };

bool startsYamlField(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t-\"'"), line.size()));
  return std::ranges::any_of(std::array{"rows", "name", "letters"}, [&](std::string_view field) {
    return line.starts_with(field) && line.substr(field.size(), 2).contains(':');
  });
}

Syntax detectSyntax(std::string_view text) {
  const std::string_view start =
      text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  // A bracket on the first line may be a key in HeliBoard's text format, which has no quoted
  // strings.
  const bool hasQuotes = std::ranges::count(start, '"') > 1 || std::ranges::count(start, '\'') > 1;
  if (start.starts_with('<') && start.size() > 1 && start[1] > ' ') return Syntax::kXml;
  if (start.starts_with("//") || start.starts_with("/*")) return Syntax::kJson;
  if (start.starts_with('[') || start.starts_with('{')) {
    if (hasQuotes || start.find_first_not_of("[]{} \t\r\n") == std::string_view::npos)
      return Syntax::kJson;
  }
  return std::ranges::any_of(splitTokens(text, "\n{,"), startsYamlField) ? Syntax::kYaml
                                                                         : Syntax::kLines;
}

/// In FlorisBoard's format every key has a code and none has a width. HeliBoard needs only a label.
bool matchesFlorisBoardFormat(const Node& node) {
  const bool hasCode = node.find("code") != nullptr || node.find("codePoints") != nullptr;
  if (node.find("width") != nullptr || (node.find("label") != nullptr && !hasCode)) return false;
  return std::ranges::all_of(node.children, matchesFlorisBoardFormat);
}

std::string_view detectJsonFormat(const Node& root) {
  if (root.isMap())
    return root.find("rows") != nullptr && root.find("keys") == nullptr ? "futo" : "json";
  const auto hasLegend = [](const Node& row) {
    return row.isList() && std::ranges::any_of(row.children, &Node::isScalar);
  };
  const auto hasLabel = [](const Node& row) {
    return row.isList() && std::ranges::any_of(row.children, [](const Node& key) {
             return key.find("label") != nullptr || key.find("$") != nullptr;
           });
  };
  if (std::ranges::any_of(root.children, hasLegend) &&
      std::ranges::none_of(root.children, hasLabel)) {
    return "kle";
  }
  return matchesFlorisBoardFormat(root) ? "florisboard" : "heliboard";
}

/// Returns the root value of a JSON file. The raw data of keyboard-layout-editor.com has no outer
/// brackets, so for it the result is the list of top-level values.
Node readJsonRoot(std::string_view text) {
  Node values = parseRelaxedJson(text);
  if (values.children.size() != 1) return values;
  Node& firstValue = values.children.front();
  const bool isOneRow =
      firstValue.isList() && std::ranges::any_of(firstValue.children, &Node::isScalar);
  return isOneRow ? std::move(values) : std::move(firstValue);
}

Node readMarkup(std::string_view text, const MarkupParser& markup,
                void (MarkupParser::*read)(const std::string&, DocumentBuilder&) const) {
  DocumentBuilder builder;
  (markup.*read)(std::string(text), builder);
  return std::move(builder).finish();
}

/// Calls readLayoutJson. If its error names a key, adds that key's line number from `root`.
Layout readLayoutJsonWithLineNumbers(std::string_view text, const Node& root,
                                     const Unicode& unicode) {
  try {
    return readLayoutJson(text, unicode);
  } catch (const Error& error) {
    const std::string_view message = error.what();
    for (const auto& [messagePrefix, field] :
         {std::pair("key ", "keys"), {"function key ", "function_keys"}}) {
      const Node* list = root.find(field);
      if (list == nullptr || !message.starts_with(messagePrefix)) continue;
      const std::size_t keyNumber =
          std::strtoul(error.what() + std::string_view(messagePrefix).size(), nullptr, 10);
      if (keyNumber - 1 < list->children.size()) list->children[keyNumber - 1].throwError(message);
    }
    throw;
  }
}

std::string_view validateLayoutText(std::string_view text) {
  if (text.size() > limits::kMaxLayoutBytes) {
    throw Error("the layout is larger than the limit of " +
                std::to_string(limits::kMaxLayoutBytes / 1'000'000) + " MB");
  }
  if (!isUtf8(text) || text.contains('\0')) {
    throw Error("the layout is not UTF-8 text: save it again with that encoding");
  }
  return stripByteOrderMark(text);
}

/// Converts CR line endings to LF, and removes a Markdown code fence around the text. Line numbers
/// do not change.
std::string normalizeLayoutText(std::string_view fileText) {
  constexpr std::string_view kFence = "```";
  std::string text(fileText);
  if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  const std::size_t end = text.rfind("\n```");
  if (end != std::string::npos && end > start && text.compare(start, kFence.size(), kFence) == 0) {
    text.erase(end);
    text.erase(start, text.find('\n', start) - start);
  }
  return text;
}

}  // namespace

ImportedLayout importLayout(std::string_view fileText, FormatServices services,
                            ImportOptions options) {
  const std::string text = normalizeLayoutText(validateLayoutText(fileText));
  const Syntax syntax = detectSyntax(text);
  std::string format(options.format);
  const Node json = syntax == Syntax::kJson && format != "rows" ? readJsonRoot(text) : Node();
  if (format.empty()) {
    format = syntax == Syntax::kJson   ? detectJsonFormat(json)
             : syntax == Syntax::kYaml ? "futo"
             : syntax == Syntax::kXml  ? "unexpected"
                                       : "heliboard";
  }
  if (format == "json")
    return {readLayoutJsonWithLineNumbers(text, json, services.unicode), format, {}};

  const auto parseLayout = [&] {
    if (format == "rows") return parseRowsLayout(text, services.unicode);
    if (format == "futo") {
      return parseFutoLayout(
          json.isMap() ? json : readMarkup(text, services.markupParser, &MarkupParser::readYaml),
          options.language);
    }
    if (format == "unexpected")
      return parseUnexpectedKeyboardLayout(
          readMarkup(text, services.markupParser, &MarkupParser::readXml));
    if (format == "heliboard")
      return json.isScalar() ? parseHeliBoardText(text, options.language)
                             : parseHeliBoardJson(json);
    if (format == "florisboard") return parseFlorisBoardLayout(json);
    if (format == "kle") return parseKleLayout(json, services.unicode);
    throw Error("unknown import format " + quoteForMessage(format) +
                ": expected json, futo, heliboard, florisboard, unexpected, kle or rows");
  };
  ParsedLayout parsed = parseLayout();
  if (parsed.language.empty()) parsed.language = options.language;
  return buildLayout(std::move(parsed), format, services.unicode);
}

}  // namespace anyswipe
