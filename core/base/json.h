#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>

namespace anyswipe {

using Json = nlohmann::json;

/// Parses `text`, with nesting limited to `limits::kMaxNestingDepth`. An Error's message starts
/// with `errorContext`, and gives the line and column of a syntax error.
Json parseJson(std::string_view text, std::string_view errorContext);

/// Returns `text` as a JSON string literal, which is also valid YAML.
inline std::string quoteJsonString(std::string_view text) { return Json(text).dump(); }

/// Returns the number in a JSON string such as "0.25", or nullopt for any other `value`.
std::optional<double> parseQuotedNumber(const Json& value);

/// Returns the finite number in `object[field]`, which may be quoted. Otherwise throws an Error
/// whose message starts with `errorContext`.
double getNumberField(const Json& object, const char* field, std::string_view errorContext);

/// Throws an Error whose message starts with `errorContext` unless `object["version"]` equals
/// `supportedVersion`.
void checkFormatVersion(const Json& object, std::string_view errorContext, int supportedVersion);

}  // namespace anyswipe
