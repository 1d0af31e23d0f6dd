#include "native/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "core/base/error.h"

namespace anyswipe {
namespace {

constexpr unsigned kBufferBytes = 1U << 16U;
constexpr std::string_view kGzipMagic = "\x1F\x8B";

std::string getLastSystemError() { return std::generic_category().message(errno); }

}  // namespace

/// Decompresses gzip incrementally. zlib's gzread blocks until its buffer is full, which would
/// delay rows that arrive slowly through a pipe.
class InputFile::Inflater {
 public:
  Inflater(InputFile& file, std::string firstBytes) : file_(file) {
    constexpr int kGzipWindowBitsFlag = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kGzipWindowBitsFlag) != Z_OK) throw std::bad_alloc();
    setInput(std::move(firstBytes));
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::string readSome() {
    std::string text(kBufferBytes, '\0');
    stream_.next_out = reinterpret_cast<Bytef*>(text.data());
    stream_.avail_out = kBufferBytes;
    while (stream_.avail_out == kBufferBytes) {
      if (stream_.avail_in == 0 && status_ != Z_OK) setInput(file_.readSome());
      if (stream_.avail_in == 0 && status_ == Z_STREAM_END) break;
      if (stream_.avail_in == 0 && status_ == Z_BUF_ERROR) throwGzipError("truncated");
      if (status_ == Z_STREAM_END) inflateReset(&stream_);  // gzip members may be concatenated
      status_ = inflate(&stream_, Z_NO_FLUSH);
      if (status_ != Z_OK && status_ != Z_STREAM_END && status_ != Z_BUF_ERROR)
        throwGzipError("corrupt");
    }
    text.resize(kBufferBytes - stream_.avail_out);
    return text;
  }

 private:
  void setInput(std::string bytes) {
    compressed_ = std::move(bytes);
    stream_.next_in = reinterpret_cast<Bytef*>(compressed_.data());
    stream_.avail_in = static_cast<uInt>(compressed_.size());
  }

  [[noreturn]] void throwGzipError(std::string_view reason) const {
    throw Error(fmt::format("cannot read {}: its gzip data is {}", file_.name(), reason));
  }

  InputFile& file_;
  z_stream stream_{};
  int status_ = Z_OK;
  std::string compressed_;
};

InputFile::InputFile(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : path.string()),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)) {
  if (descriptor_ < 0) throw Error(fmt::format("cannot open {}: {}", name_, getLastSystemError()));
}

InputFile::~InputFile() { close(descriptor_); }

std::string InputFile::readSome() {
  std::string bytes(kBufferBytes, '\0');
  const ssize_t count = read(descriptor_, bytes.data(), bytes.size());
  if (count < 0) throw Error(fmt::format("cannot read {}: {}", name_, getLastSystemError()));
  bytes.resize(static_cast<std::size_t>(count));
  return bytes;
}

bool InputFile::refill() {
  position_ = 0;
  buffer_ = inflater_ ? inflater_->readSome() : readSome();
  if (!std::exchange(hasStarted_, true) && buffer_.starts_with(kGzipMagic)) {
    inflater_ = std::make_unique<Inflater>(*this, buffer_);
    buffer_ = inflater_->readSome();
  }
  return !buffer_.empty();
}

bool InputFile::readLine(std::string& line, std::size_t maxBytes) {
  line.clear();
  while (position_ < buffer_.size() || refill()) {
    const std::size_t end = std::min(buffer_.find('\n', position_), buffer_.size());
    if (line.size() <= maxBytes) line.append(buffer_, position_, end - position_);
    if (line.size() > maxBytes) line.resize(maxBytes + 1);
    position_ = end + 1;
    if (end < buffer_.size()) return true;
  }
  return !line.empty();
}

std::string InputFile::readAll(std::size_t maxBytes) {
  std::string bytes;
  while (bytes.size() <= maxBytes && (position_ < buffer_.size() || refill())) {
    bytes.append(buffer_, position_);
    position_ = buffer_.size();
  }
  return bytes;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code danglingLinkError;
  const bool isLink = std::filesystem::is_symlink(path);
  const auto target = isLink ? std::filesystem::canonical(path, danglingLinkError) : path;
  // A device or a pipe cannot be replaced.
  const bool writesInPlace = danglingLinkError || std::filesystem::is_other(path);
  const std::filesystem::path writePath =
      writesInPlace ? path.string() : target.string() + ".partial";
  std::ofstream out(writePath, std::ios::binary);
  out << bytes;
  out.close();

  std::error_code error(out ? 0 : errno, std::generic_category());
  if (!error && !writesInPlace) std::filesystem::rename(writePath, target, error);
  if (!error) return;
  std::error_code ignored;
  if (!writesInPlace) std::filesystem::remove(writePath, ignored);
  throw Error(fmt::format("cannot write {}: {}", path.string(), error.message()));
}

}  // namespace anyswipe
