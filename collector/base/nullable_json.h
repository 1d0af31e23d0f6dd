#pragma once

#include <optional>

#include "core/base/json.h"

namespace anyswipe::collector {

/// Returns JSON null for nullopt.
template <class Value>
Json toNullableJson(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace anyswipe::collector
