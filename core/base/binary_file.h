// The container format of Anyswipe's binary files. Integers are little-endian.
//
//   8 bytes   signature
//   u32       version
//   u32       length of the body
//   u32       Adler-32 of the body
//   body
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace anyswipe {

struct BinaryFormat {
  /// The name of the file type in error messages, such as "lexicon".
  std::string_view name;
  std::string_view signature;
  std::uint32_t version = 0;

  /// Whether `bytes` start with `signature`, or are a non-empty prefix of it.
  [[nodiscard]] bool matches(std::string_view bytes) const;
};

/// Reads a file's body sequentially. Reading past its end throws an Error.
class BinaryReader {
 public:
  /// Throws an Error if `file` has another signature or a newer version than `format`, is
  /// truncated, or fails its checksum.
  BinaryReader(std::string_view file, const BinaryFormat& format);

  [[nodiscard]] std::uint32_t version() const { return version_; }

  std::uint32_t readUint32();
  std::string_view readBytes(std::size_t count);
  /// Reads a u32 length, then that many bytes.
  std::string_view readBlock() { return readBytes(readUint32()); }
  /// Throws an Error that reports the file as corrupt if `condition` is false.
  void require(bool condition) const {
    if (!condition) throwCorruptError();
  }

 private:
  [[noreturn]] void throwCorruptError() const;

  std::string_view formatName_;
  std::string_view remaining_;
  std::uint32_t version_ = 0;
};

class BinaryWriter {
 public:
  void writeUint32(std::size_t value);
  void writeBlock(std::string_view bytes);
  /// Returns the complete file: the header for `format`, followed by the body written so far.
  [[nodiscard]] std::string serialize(const BinaryFormat& format) const;

 private:
  std::string body_;
};

}  // namespace anyswipe
