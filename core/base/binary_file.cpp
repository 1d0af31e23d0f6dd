#include "core/base/binary_file.h"

#include "core/base/compact_format.h"
#include "core/base/error.h"

namespace anyswipe {
namespace {

constexpr std::size_t kHeaderBytes = 20;

std::uint32_t adler32(std::string_view bytes) {
  constexpr std::uint32_t kModulus = 65521;
  constexpr std::size_t kMaxBytesBeforeOverflow = 5552;
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (std::size_t start = 0; start < bytes.size(); start += kMaxBytesBeforeOverflow) {
    for (const char byte : bytes.substr(start, kMaxBytesBeforeOverflow)) {
      low += static_cast<std::uint8_t>(byte);
      high += low;
    }
    low %= kModulus;
    high %= kModulus;
  }
  return high << 16 | low;
}

}  // namespace

bool BinaryFormat::matches(std::string_view bytes) const {
  return !bytes.empty() && signature.starts_with(bytes.substr(0, signature.size()));
}

BinaryReader::BinaryReader(std::string_view file, const BinaryFormat& format)
    : formatName_(format.name), remaining_(file) {
  if (!format.matches(file)) throw Error(formatCompact("this is not an Anyswipe {}", formatName_));
  if (file.size() < kHeaderBytes) {
    throw Error(formatCompact("the {} is truncated: it has {} bytes, and its header needs {}",
                              formatName_, file.size(), kHeaderBytes));
  }
  readBytes(format.signature.size());
  version_ = readUint32();
  if (version_ > format.version) {
    throw Error(formatCompact("the {} has version {}, and this Anyswipe reads up to {}: upgrade it",
                              formatName_, version_, format.version));
  }
  const std::uint64_t length = readUint32();
  const std::uint32_t checksum = readUint32();
  if (remaining_.size() < length) {
    throw Error(formatCompact("the {} is truncated: it has {} of its {} bytes", formatName_,
                              file.size(), kHeaderBytes + length));
  }
  require(remaining_.size() == length && adler32(remaining_) == checksum);
}

std::uint32_t BinaryReader::readUint32() {
  std::uint32_t value = 0;
  int shift = 0;
  for (const char byte : readBytes(4)) {
    value |= std::uint32_t{static_cast<std::uint8_t>(byte)} << shift;
    shift += 8;
  }
  return value;
}

std::string_view BinaryReader::readBytes(std::size_t count) {
  require(count <= remaining_.size());
  const std::string_view result = remaining_.substr(0, count);
  remaining_.remove_prefix(count);
  return result;
}

void BinaryReader::throwCorruptError() const {
  throw Error(formatCompact("the {} is corrupt: download or build it again", formatName_));
}

void BinaryWriter::writeUint32(std::size_t value) {
  for (int shift = 0; shift < 32; shift += 8) body_ += static_cast<char>(value >> shift);
}

void BinaryWriter::writeBlock(std::string_view bytes) {
  writeUint32(bytes.size());
  body_ += bytes;
}

std::string BinaryWriter::serialize(const BinaryFormat& format) const {
  BinaryWriter header;
  header.writeUint32(format.version);
  header.writeUint32(body_.size());
  header.writeUint32(adler32(body_));
  return std::string(format.signature) + header.body_ + body_;
}

}  // namespace anyswipe
