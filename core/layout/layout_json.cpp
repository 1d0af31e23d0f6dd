#include "core/layout/layout_json.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/layout/key_letter.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr int kFormatVersion = 1;
constexpr double kMaxAspectRatio = 100;
constexpr std::string_view kLayoutErrorContext = "the layout";

bool hasField(const Json& object, const char* field) {
  const auto found = object.find(field);
  return found != object.end() && !found->is_null();
}

std::string getOptionalString(const Json& object, const char* field,
                              std::string_view errorContext) {
  if (!hasField(object, field)) return {};
  if (!object[field].is_string()) {
    throw Error(formatCompact("{}: \"{}\" must be text, in quotes", errorContext, field));
  }
  return object[field].get<std::string>();
}

std::optional<float> readAspect(const Json& json) {
  if (!hasField(json, "aspect")) return std::nullopt;
  const double aspect = getNumberField(json, "aspect", kLayoutErrorContext);
  if (aspect < 1 / kMaxAspectRatio || aspect > kMaxAspectRatio) {
    throw Error(formatCompact("{}: \"aspect\" is the board's width over its height, from {} to {}",
                              kLayoutErrorContext, 1 / kMaxAspectRatio, kMaxAspectRatio));
  }
  return static_cast<float>(aspect);
}

KeyRect readRect(const Json& key, std::string_view errorContext) {
  const auto readField = [&](const char* name) {
    // Layout's constructor validates the value. Clamping only keeps the cast to float defined.
    return static_cast<float>(std::clamp(getNumberField(key, name, errorContext), -1e9, 1e9));
  };
  return {{readField("cx"), readField("cy")}, {readField("rx"), readField("ry")}};
}

/// `casingLanguage` selects the case-folding rules.
Key readKey(const Json& key, const std::string& errorContext, const Unicode& unicode,
            std::string_view casingLanguage) {
  std::u32string letters =
      foldKeyText(getOptionalString(key, "letter", errorContext), unicode, casingLanguage);
  if (letters.empty()) throw Error(errorContext + " has no \"letter\"");
  if (letters.size() > 1) {
    throw Error(errorContext + ": \"letter\" must be one letter; any further ones go in \"also\"");
  }
  const std::string keyErrorContext = formatCompact("{} (\"{}\")", errorContext, toUtf8(letters));
  letters = expandKeyLetter(letters[0], unicode);
  const std::u32string also = foldText(getOptionalString(key, "also", keyErrorContext), unicode);
  if (also.size() > limits::kMaxWordLength) {
    throw Error(formatCompact("{}: \"also\" has more letters than the limit of {}", keyErrorContext,
                              limits::kMaxWordLength));
  }
  for (const char32_t letter : also) {
    if (letter != U' ' && !letters.contains(letter)) letters += letter;
  }
  return {std::move(letters), readRect(key, keyErrorContext)};
}

FunctionKey readFunctionKey(const Json& key, const std::string& errorContext) {
  std::string action = getOptionalString(key, "action", errorContext);
  if (action.empty()) throw Error(errorContext + " has no \"action\", such as \"backspace\"");
  return {std::move(action), readRect(key, errorContext),
          getOptionalString(key, "text", errorContext)};
}

/// Calls `read(key, errorContext)` for each object in the array `field`, if that field exists.
void forEachKey(const Json& json, const char* field, std::string_view typeName, const auto& read) {
  if (!hasField(json, field)) return;
  const Json& list = json[field];
  if (!list.is_array()) {
    throw Error(
        formatCompact("{}: \"{}\" must be a list, in square brackets", kLayoutErrorContext, field));
  }
  if (list.size() > limits::kMaxLayoutKeyCount) {
    throw Error(formatCompact("{} has more keys than the limit of {}", kLayoutErrorContext,
                              limits::kMaxLayoutKeyCount));
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    const std::string errorContext = formatCompact("{} {}", typeName, i + 1);
    if (!list[i].is_object()) throw Error(errorContext + " must be an object, in curly brackets");
    read(list[i], errorContext);
  }
}

std::string writeRect(const KeyRect& rect) {
  return formatCompact(R"("cx": {}, "cy": {}, "rx": {}, "ry": {})", rect.center.x, rect.center.y,
                       rect.halfSize.x, rect.halfSize.y);
}

std::string writeKey(const Key& key) {
  const std::u32string_view letters = key.letters;
  const std::string also =
      letters.size() > 1 ? R"(, "also": )" + quoteJsonString(toUtf8(letters.substr(1))) : "";
  return formatCompact(R"({{"letter": {}{}, {}}})", quoteJsonString(toUtf8(letters.substr(0, 1))),
                       also, writeRect(key.rect));
}

std::string writeFunctionKey(const FunctionKey& key) {
  const std::string text = key.text.empty() ? "" : R"(, "text": )" + quoteJsonString(key.text);
  return formatCompact(R"({{"action": {}{}, {}}})", quoteJsonString(key.action), text,
                       writeRect(key.rect));
}

std::string writeList(std::string_view field, const auto& keys, const auto& write) {
  std::string lines;
  for (const auto& key : keys) lines += (lines.empty() ? "    " : ",\n    ") + write(key);
  return formatCompact(",\n  \"{}\": [\n{}\n  ]", field, lines);
}

/// Returns the value of the "letters" field, which other readers of swipe.futo.org's format expect.
std::string joinSortedLabels(const Layout& layout) {
  std::u32string labels;
  for (const Key& key : layout.keys()) labels += key.letters.front();
  std::ranges::sort(labels);
  return toUtf8(labels);
}

}  // namespace

Layout readLayoutJson(std::string_view text, const Unicode& unicode) {
  if (text.size() > limits::kMaxLayoutBytes) {
    throw Error(formatCompact("{} is larger than the limit of {} MB", kLayoutErrorContext,
                              limits::kMaxLayoutBytes / 1'000'000));
  }
  return layoutFromJson(parseJson(text, kLayoutErrorContext), unicode);
}

Layout layoutFromJson(const Json& json, const Unicode& unicode) {
  if (!json.is_object()) throw Error("the layout must be a JSON object with a list of \"keys\"");
  if (hasField(json, "version")) checkFormatVersion(json, kLayoutErrorContext, kFormatVersion);
  LayoutInfo info{.name = getOptionalString(json, "name", kLayoutErrorContext),
                  .title = getOptionalString(json, "title", kLayoutErrorContext),
                  .credit = getOptionalString(json, "credit", kLayoutErrorContext),
                  .language = getOptionalString(json, "language", kLayoutErrorContext),
                  .aspect = readAspect(json),
                  .functionKeys = {}};
  std::string_view casingLanguage;
  forEachKey(json, "keys", "key", [&](const Json& key, const std::string& errorContext) {
    if (isDottedCapitalI(getOptionalString(key, "letter", errorContext))) casingLanguage = "tr";
  });
  std::vector<Key> keys;
  forEachKey(json, "keys", "key", [&](const Json& key, const std::string& errorContext) {
    keys.push_back(readKey(key, errorContext, unicode, casingLanguage));
  });
  forEachKey(json, "function_keys", "function key",
             [&](const Json& key, const std::string& errorContext) {
               info.functionKeys.push_back(readFunctionKey(key, errorContext));
             });
  return Layout(std::move(keys), std::move(info));
}

std::string writeLayoutJson(const Layout& layout) {
  const LayoutInfo& info = layout.info();
  std::string text = formatCompact("{{\n  \"version\": {}", kFormatVersion);
  const auto appendStringField = [&](std::string_view field, std::string_view value) {
    if (!value.empty()) text += formatCompact(",\n  \"{}\": {}", field, quoteJsonString(value));
  };
  appendStringField("name", info.name);
  appendStringField("title", info.title);
  appendStringField("credit", info.credit);
  appendStringField("language", info.language);
  if (info.aspect) text += formatCompact(",\n  \"aspect\": {}", *info.aspect);
  appendStringField("letters", joinSortedLabels(layout));
  text += writeList("keys", layout.keys(), writeKey);
  if (!info.functionKeys.empty()) {
    text += writeList("function_keys", info.functionKeys, writeFunctionKey);
  }
  return text + "\n}\n";
}

}  // namespace anyswipe
