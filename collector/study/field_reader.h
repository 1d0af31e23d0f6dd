#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/text/document.h"

namespace anyswipe::collector {

/// Calls `read`, and prefixes the message of any Error with the name of `file`.
auto withFileContext(const std::filesystem::path& file, const auto& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file.string(), error.what()));
  }
}

/// Parses a YAML or JSON file. An Error's message names the file.
Node readSettingsFile(const std::filesystem::path& file);

/// Throws an Error unless `map` is a map without duplicate fields. The message shows `example`.
void checkIsMap(const Node& map, std::string_view example);

/// Returns the node's text in lowercase. Throws an Error unless it is a code such as pl or pt-BR.
std::string parseLanguageCode(const Node& node);

/// Reads a map's fields strictly, because a typo in a study file changes what donors are promised.
/// An Error's message starts with the line number.
class FieldReader {
 public:
  /// Throws an Error for a field that is not in `knownNames`. `map` must outlive this.
  FieldReader(const Node& map, std::initializer_list<std::string_view> knownNames);

  /// Returns null if the field is missing or empty.
  [[nodiscard]] const Node* findField(std::string_view name) const;
  /// requireField() and requireString() throw an Error that shows `example` if the field is missing
  /// or empty.
  [[nodiscard]] const Node& requireField(std::string_view name, std::string_view example) const;
  [[nodiscard]] std::string requireString(std::string_view name, std::string_view example) const;
  [[nodiscard]] std::optional<std::int64_t> getInteger(std::string_view name, std::int64_t minValue,
                                                       std::int64_t maxValue) const;
  [[nodiscard]] std::optional<bool> getBoolean(std::string_view name) const;
  /// Returns a list's items. A scalar is treated as a list of one item.
  [[nodiscard]] std::span<const Node> getItems(std::string_view name) const;

 private:
  const Node& map_;
};

}  // namespace anyswipe::collector
