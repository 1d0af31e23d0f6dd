#include "cli/evaluation/abbreviate.h"

#include <utf8.h>

#include "core/text/letters.h"

namespace anyswipe::cli {

std::string abbreviate(std::string_view text, std::size_t maxLength) {
  std::string valid = utf8::replace_invalid(text);
  if (valid.size() <= maxLength) return valid;
  std::u32string codePoints = toCodePoints(valid);
  if (codePoints.size() > maxLength)
    codePoints.replace(maxLength / 2, codePoints.size() - maxLength + 1, U"…");
  return toUtf8(codePoints);
}

}  // namespace anyswipe::cli
