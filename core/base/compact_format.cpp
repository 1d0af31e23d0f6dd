#include "core/base/compact_format.h"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace anyswipe {
namespace {

template <typename Number>
std::string formatShortest(Number number) {
  // Fewer digits than the whole part has would give an exponent.
  const bool avoidsExponent = std::abs(number) >= 1 && std::abs(number) < 1e15;
  int digitCount = avoidsExponent ? 1 + static_cast<int>(std::log10(std::abs(number))) : 1;
  std::array<char, 32> text{};
  do {
    std::snprintf(text.data(), text.size(), "%.*g", digitCount, static_cast<double>(number));
  } while (static_cast<Number>(std::strtod(text.data(), nullptr)) != number &&
           ++digitCount <= std::numeric_limits<Number>::max_digits10);
  std::string result = text.data();
  // A program that embeds the core may have chosen a locale with a decimal comma.
  if (const std::size_t comma = result.find(','); comma != std::string::npos) result[comma] = '.';
  return result;
}

}  // namespace

std::string toString(double number) { return formatShortest(number); }
std::string toString(float number) { return formatShortest(number); }

std::string substitutePlaceholders(std::string_view pattern,
                                   std::initializer_list<std::string> values) {
  std::string text;
  const std::string* value = values.begin();
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const std::string_view pair = pattern.substr(i, 2);
    if (pair == "{}" && value != values.end()) {
      text += *value++;
      ++i;
    } else {
      text += pattern[i];
      if (pair == "{{" || pair == "}}") ++i;
    }
  }
  return text;
}

}  // namespace anyswipe
