#pragma once

#include <optional>
#include <string_view>

namespace anyswipe {

/// Returns the value of `key` in an ONNX file's `metadata_props`, which ONNX Runtime Web does not
/// expose. Throws an Error if `bytes` is truncated or is not a protocol buffer.
std::optional<std::string_view> findOnnxMetadata(std::string_view bytes, std::string_view key);

}  // namespace anyswipe
