#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace anyswipe {

/// Reads a file, or standard input if the path is "-", and decompresses gzip transparently. Each
/// Error names the file.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// The path, or "standard input".
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Replaces `line` with the next line, without its line feed. Returns false at the end of the
  /// file. A line longer than `maxBytes` is truncated to `maxBytes` + 1 bytes.
  bool readLine(std::string& line, std::size_t maxBytes = std::string::npos);
  /// Reads the rest of the file, but stops as soon as the result is longer than `maxBytes`.
  std::string readAll(std::size_t maxBytes = std::string::npos);

 private:
  class Inflater;

  /// Returns the bytes that are available, without waiting for a full buffer, so that a line in a
  /// pipe is seen immediately. Returns an empty string at the end of the file.
  std::string readSome();
  /// Replaces `buffer_` with the next decompressed bytes. Returns false at the end of the file.
  bool refill();

  std::string name_;
  int descriptor_;
  bool hasStarted_ = false;
  std::unique_ptr<Inflater> inflater_;
  std::string buffer_;
  std::size_t position_ = 0;
};

inline std::string readFile(const std::filesystem::path& path) { return InputFile(path).readAll(); }

/// Replaces the file atomically, by writing a temporary file and renaming it. Devices, pipes and
/// dangling links are written in place.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace anyswipe
