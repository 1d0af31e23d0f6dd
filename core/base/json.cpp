#include "core/base/json.h"

#include <cmath>
#include <string>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"

namespace anyswipe {
namespace {

/// Counts brackets in a separate pass, because the parser's depth callback makes it several times
/// slower.
bool exceedsMaxDepth(std::string_view text) {
  int depth = 0;
  bool isInString = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      isInString = !isInString;
    } else if (isInString) {
      if (c == '\\') ++i;
    } else if (c == '[' || c == '{') {
      if (++depth > limits::kMaxNestingDepth) return true;
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return false;
}

}  // namespace

Json parseJson(std::string_view text, std::string_view errorContext) {
  if (exceedsMaxDepth(text)) {
    throw Error(formatCompact("{} nests deeper than the limit of {}", errorContext,
                              limits::kMaxNestingDepth));
  }
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    const std::string_view description = message.substr(message.find("] ") + 2);
    // Omit the parser's excerpt of the input, which may be long or invalid UTF-8.
    throw Error(formatCompact("{} is not valid JSON: {}", errorContext,
                              description.substr(0, description.find("; last read"))));
  }
}

std::optional<double> parseQuotedNumber(const Json& value) {
  if (!value.is_string() || exceedsMaxDepth(value.get_ref<const std::string&>()))
    return std::nullopt;
  const Json unquoted = Json::parse(value.get_ref<const std::string&>(), nullptr, false);
  return unquoted.is_number() ? std::optional(unquoted.get<double>()) : std::nullopt;
}

double getNumberField(const Json& object, const char* field, std::string_view errorContext) {
  const auto found = object.find(field);
  if (found == object.end()) throw Error(formatCompact("{} has no \"{}\"", errorContext, field));
  if (found->is_number()) return found->get<double>();
  if (const auto number = parseQuotedNumber(*found)) return *number;
  throw Error(formatCompact("{}: \"{}\" must be a number, such as 0.25", errorContext, field));
}

void checkFormatVersion(const Json& object, std::string_view errorContext, int supportedVersion) {
  if (const double version = getNumberField(object, "version", errorContext);
      version != supportedVersion) {
    throw Error(formatCompact("{} has format version {}, and this Anyswipe reads only {}",
                              errorContext, version, supportedVersion));
  }
}

}  // namespace anyswipe
