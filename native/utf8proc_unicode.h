#pragma once

#include "core/text/unicode.h"

namespace anyswipe {

/// Returns the utf8proc implementation of Unicode, for native programs. It is thread-safe.
const Unicode& nativeUnicode();

}  // namespace anyswipe
