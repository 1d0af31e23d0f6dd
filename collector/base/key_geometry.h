// A layout's key geometry ("board" in the schema) is its letter keys, without any other field. It
// is what an exported layout file contains, and what a public layout name identifies.
#pragma once

#include <optional>
#include <string>

#include "core/layout/layout.h"

namespace anyswipe::collector {

/// Returns a layout called `name` with only the letter keys, sorted in the dataset's order.
Layout extractKeyGeometry(const Layout& layout, std::string name = {});
std::string hashKeyGeometry(const Layout& layout);

/// Hashes the aspect ratio and the function keys, which hashKeyGeometry omits. Returns nullopt if
/// `layout` specifies neither.
std::optional<std::string> hashFrame(const Layout& layout);

}  // namespace anyswipe::collector
