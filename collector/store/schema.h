#pragma once

#include <span>
#include <string_view>

namespace anyswipe::collector {

/// Script N migrates a database from version N to N + 1. A released script must never change.
std::span<const std::string_view> getMigrationScripts();

}  // namespace anyswipe::collector
