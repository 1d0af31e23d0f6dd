#pragma once

#include "core/text/unicode.h"

namespace anyswipe {

/// Returns a `Unicode` backed by the JavaScript engine, so that no tables need to be downloaded.
const Unicode& getJsUnicode();

}  // namespace anyswipe
