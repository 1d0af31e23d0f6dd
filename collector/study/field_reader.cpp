#include "collector/study/field_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "core/text/letters.h"
#include "core/text/plain_text.h"
#include "core/text/text_fields.h"
#include "core/text/tokens.h"
#include "native/files.h"
#include "native/markup.h"

namespace anyswipe::collector {
namespace {

constexpr std::size_t kMaxSettingsFileBytes = 1'000'000;
constexpr const char* kWhitespace = " \t\r\n";

std::string_view stripWhitespace(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhitespace), text.size()));
  return text.substr(0, text.find_last_not_of(kWhitespace) + 1);
}

bool isEmpty(const Node& node) {
  return node.children.empty() && stripWhitespace(node.text).empty();
}

/// YAML::Load reads only the first document, so it would silently drop the fields after a "---".
/// YAML::LoadAll is unusable: in yaml-cpp 0.8, it never terminates on a top-level comma.
void checkIsOneDocument(std::string_view text) {
  bool hasBegun = false;
  bool hasEnded = false;
  int lineNumber = 0;
  for (const std::string_view line : splitLines(text)) {
    ++lineNumber;
    const std::string_view content = stripWhitespace(line);
    if (content.empty() || content.starts_with('#') || line.starts_with('%')) continue;
    if (line.starts_with("---") || line.starts_with("...")) {
      hasEnded = hasBegun;
    } else if (hasEnded) {
      throwErrorAtLine(lineNumber,
                       "a second YAML document starts here: remove the line of --- above it");
    } else {
      hasBegun = true;
    }
  }
}

/// Text copied from a web page has no-break spaces, which look like the spaces that YAML requires.
/// The parser would read one as part of a field name, or report an error on a later line.
void checkNoBreakSpaces(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  int lineNumber = 0;
  for (const std::string_view line : splitLines(text)) {
    ++lineNumber;
    const std::string_view before = line.substr(0, line.find(kNoBreakSpace));
    if (before.size() == line.size()) continue;
    const bool followsFieldName = before.ends_with(':') && before.find(':') + 1 == before.size() &&
                                  before.find_first_of("#\"") == std::string_view::npos;
    if (followsFieldName || before.find_first_not_of(" -") == std::string_view::npos) {
      throwErrorAtLine(lineNumber,
                       "no-break space (U+00A0) before a field name or value: expected U+0020");
    }
  }
}

/// YAML reads the end of "Study #2" as a comment, so donors would consent to a truncated sentence.
void checkHashSigns(std::string_view text) {
  bool isInPlainScalar = false;
  int lineNumber = 0;
  for (const std::string_view line : splitLines(text)) {
    ++lineNumber;
    std::string_view value = stripWhitespace(line);
    if (value.empty() || value.starts_with('#')) continue;
    if (!line.starts_with(' ')) {
      const std::string_view name = consumeField(value, ':');
      isInPlainScalar = name == "operator" || name == "contact" || name == "purpose";
    }
    if (stripWhitespace(value).find_first_of("\"'|>") == 0) isInPlainScalar = false;
    const std::size_t hash = value.find(" #");
    if (!isInPlainScalar || hash == std::string_view::npos) continue;
    if (hash + 2 < value.size() && value[hash + 2] != ' ') {
      throwErrorAtLine(lineNumber,
                       "put quotes around a text that has a #, or a space after a comment's #");
    }
  }
}

}  // namespace

Node readSettingsFile(const std::filesystem::path& file) {
  std::string text = InputFile(file).readAll(kMaxSettingsFileBytes);
  return withFileContext(file, [&] {
    if (text.size() > kMaxSettingsFileBytes) throw Error("the file size exceeds the limit of 1 MB");
    if (!isUtf8(text) || text.contains('\0')) {
      throw Error("the file is not UTF-8 text: save it as UTF-8");
    }
    text = std::string(stripByteOrderMark(text));
    if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
    checkIsOneDocument(text);
    checkNoBreakSpaces(text);
    checkHashSigns(text);
    DocumentBuilder builder;
    getNativeFormatServices().markupParser.readYaml(text, builder);
    return std::move(builder).finish();
  });
}

void checkIsMap(const Node& map, std::string_view example) {
  if (!map.isMap()) map.throwError(fmt::format("expected fields, such as \"{}: …\"", example));
  std::set<std::string_view> seen;
  for (const Node& field : map.children) {
    if (!seen.insert(field.name).second) {
      field.throwError(fmt::format("{} is given twice: keep one", quoteForMessage(field.name)));
    }
  }
}

std::string parseLanguageCode(const Node& node) {
  const std::string code = toAsciiLowerCase(node.text);
  const std::size_t primaryTagLength = std::min(code.find('-'), code.size());
  if (primaryTagLength < 2 || primaryTagLength > 3 || code.size() > 16 ||
      code.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    node.throwError(
        fmt::format("{} is not a language code: write one such as pl, or a list as [pl, en]",
                    quoteForMessage(node.text)));
  }
  return code;
}

FieldReader::FieldReader(const Node& map, std::initializer_list<std::string_view> knownNames)
    : map_(map) {
  checkIsMap(map, *knownNames.begin());
  for (const Node& field : map.children) {
    if (std::ranges::contains(knownNames, field.name)) continue;
    std::string names;
    for (const std::string_view name : knownNames) (names += names.empty() ? "" : ", ") += name;
    field.throwError(
        fmt::format("unknown field {}: expected one of {}", quoteForMessage(field.name), names));
  }
}

const Node* FieldReader::findField(std::string_view name) const {
  const Node* field = map_.find(name);
  return field == nullptr || isEmpty(*field) ? nullptr : field;
}

const Node& FieldReader::requireField(std::string_view name, std::string_view example) const {
  const Node* field = map_.find(name);
  if (field != nullptr && !isEmpty(*field)) return *field;
  (field != nullptr ? *field : map_)
      .throwError(fmt::format(R"("{0}" is missing: give it as in "{0}: {1}")", name, example));
}

std::string FieldReader::requireString(std::string_view name, std::string_view example) const {
  return std::string(stripWhitespace(map_.getText(requireField(name, example).name)));
}

std::optional<std::int64_t> FieldReader::getInteger(std::string_view name, std::int64_t minValue,
                                                    std::int64_t maxValue) const {
  const std::string_view digits = stripWhitespace(map_.getText(name));
  if (digits.empty()) return std::nullopt;
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end() || number < minValue || number > maxValue) {
    map_.find(name)->throwError(
        fmt::format("\"{}\" must be an integer from {} to {}, in digits alone, but is {}", name,
                    minValue, maxValue, quoteForMessage(digits)));
  }
  return number;
}

std::optional<bool> FieldReader::getBoolean(std::string_view name) const {
  const std::string word = toAsciiLowerCase(stripWhitespace(map_.getText(name)));
  if (word.empty()) return std::nullopt;
  if (word == "true" || word == "yes") return true;
  if (word == "false" || word == "no") return false;
  map_.find(name)->throwError(
      fmt::format("\"{}\" must be true or false, but is {}", name, quoteForMessage(word)));
}

std::span<const Node> FieldReader::getItems(std::string_view name) const {
  const Node* field = findField(name);
  if (field == nullptr) return {};
  return field->isList() ? std::span(field->children) : std::span(field, 1);
}

}  // namespace anyswipe::collector
