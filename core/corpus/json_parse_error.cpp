#include "core/corpus/json_parse_error.h"

#include <algorithm>

#include "core/text/letters.h"

namespace anyswipe {

std::string describeJsonParseError(std::string_view text, std::size_t position,
                                   const Json::exception& error) {
  if (text.empty()) return "it is empty";
  if (!isUtf8(text) || text.contains('\0')) {
    return "it is not UTF-8: save the file again with that encoding";
  }
  const std::size_t offset = std::min(position - 1, text.size());
  const std::string_view rest = text.substr(offset);
  // Python's json module writes these by default.
  if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
    return "NaN and Infinity are not numbers in JSON";
  }
  if (rest.starts_with('{') && text.substr(0, offset).ends_with("}\r")) {
    return "its lines end in CR alone: save the file again with LF or CRLF";
  }
  // Remove the parser's error code and position before the cause, and its excerpt of the input,
  // which may be of any length, after it.
  std::string_view cause = error.what();
  cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
  const std::size_t dash = cause.find(" - ");
  return std::string(
      cause.substr(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3));
}

}  // namespace anyswipe
