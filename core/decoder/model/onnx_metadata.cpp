#include "core/decoder/model/onnx_metadata.h"

#include <cstdint>

#include "core/base/error.h"
#include "core/base/varint.h"

namespace anyswipe {
namespace {

// Field numbers in onnx.proto.
constexpr std::uint64_t kMetadataPropsField = 14;
constexpr std::uint64_t kEntryKeyField = 1;
constexpr std::uint64_t kEntryValueField = 2;

[[noreturn]] void throwInvalidOnnx() {
  throw Error("the model file is truncated or is not an ONNX file");
}

std::string_view takeBytes(std::string_view& bytes, std::uint64_t count) {
  if (count > bytes.size()) throwInvalidOnnx();
  const std::string_view prefix = bytes.substr(0, count);
  bytes.remove_prefix(prefix.size());
  return prefix;
}

std::uint64_t takeRequiredVarint(std::string_view& bytes) {
  if (const auto value = consumeVarint(bytes)) return *value;
  throwInvalidOnnx();
}

/// Calls `visit(fieldNumber, bytes)` for each length-delimited field (wire type 2) of the protobuf
/// `message`. The top-level ONNX messages contain only these and varints (wire type 0).
template <typename Visitor>
void forEachField(std::string_view message, Visitor visit) {
  while (!message.empty()) {
    const std::uint64_t tag = takeRequiredVarint(message);
    const std::uint64_t wireType = tag & 7U;
    if (wireType != 0 && wireType != 2) throwInvalidOnnx();
    const std::uint64_t value = takeRequiredVarint(message);
    if (wireType == 2) visit(tag >> 3U, takeBytes(message, value));
  }
}

}  // namespace

std::optional<std::string_view> findOnnxMetadata(std::string_view bytes, std::string_view key) {
  std::optional<std::string_view> found;
  forEachField(bytes, [&](std::uint64_t fieldNumber, std::string_view entry) {
    if (fieldNumber != kMetadataPropsField) return;
    std::string_view entryKey;
    std::string_view entryValue;
    forEachField(entry, [&](std::uint64_t entryFieldNumber, std::string_view value) {
      if (entryFieldNumber == kEntryKeyField) entryKey = value;
      if (entryFieldNumber == kEntryValueField) entryValue = value;
    });
    if (entryKey == key) found = entryValue;
  });
  return found;
}

}  // namespace anyswipe
