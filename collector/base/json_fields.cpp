#include "collector/base/json_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/base/error.h"
#include "core/text/tokens.h"

namespace anyswipe {

const Json& getField(const Json& object, const char* name) {
  static const Json kNull;
  return object.contains(name) ? object[name] : kNull;
}

std::string requireChoice(const Json& object, const char* name, std::string_view choices) {
  const Json& value = getField(object, name);
  if (!value.is_string() ||
      !std::ranges::contains(splitTokens(choices), value.get<std::string>())) {
    throw Error(fmt::format("\"{}\" must be one of: {}", name, choices));
  }
  return value;
}

std::string requireIdentifier(const Json& object, const char* name, std::size_t minLength,
                              std::size_t maxLength) {
  const Json& value = getField(object, name);
  std::string text = value.is_string() ? value.get<std::string>() : "";
  const auto isAllowed = [](unsigned char c) {
    return c < 0x80 && (std::isalnum(c) != 0 || c == '-' || c == '_');
  };
  if (text.size() < minLength || text.size() > maxLength || !std::ranges::all_of(text, isAllowed)) {
    throw Error(fmt::format("\"{}\" is missing or malformed", name));
  }
  return text;
}

double requireNumber(const Json& object, const char* name, double minValue, double maxValue) {
  const Json& value = getField(object, name);
  if (!value.is_number() || value.get<double>() < minValue || value.get<double>() > maxValue) {
    throw Error(fmt::format("\"{}\" must be a number from {} to {}, without quotes", name, minValue,
                            maxValue));
  }
  return value;
}

std::size_t requireIndex(const Json& value, std::size_t count, const char* name) {
  const double index = value.is_number() ? value.get<double>() : -1;
  if (index < 0 || index >= static_cast<double>(count) || index != std::floor(index)) {
    throw Error(
        fmt::format("\"{}\" must be a non-negative integer below {}, without quotes", name, count));
  }
  return static_cast<std::size_t>(index);
}

}  // namespace anyswipe
