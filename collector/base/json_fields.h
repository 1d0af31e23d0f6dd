// Strict readers of the fields of a request. Each require function throws an Error that names the
// field and its valid values.
#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

namespace anyswipe {

/// Returns null if `object` is not an object or has no such field.
const Json& getField(const Json& object, const char* name);

/// `choices` is a space-separated list.
std::string requireChoice(const Json& object, const char* name, std::string_view choices);
/// Requires `minLength` to `maxLength` ASCII letters, digits, hyphens and underscores.
std::string requireIdentifier(const Json& object, const char* name, std::size_t minLength,
                              std::size_t maxLength);
double requireNumber(const Json& object, const char* name, double minValue, double maxValue);
/// Requires `value` to be a non-negative integer below `count`.
std::size_t requireIndex(const Json& value, std::size_t count, const char* name);

}  // namespace anyswipe
