#pragma once

#include "core/layout_tools/formats/import.h"

namespace anyswipe {

/// Returns the services implemented with yaml-cpp, pugixml and utf8proc.
FormatServices getNativeFormatServices();

}  // namespace anyswipe
