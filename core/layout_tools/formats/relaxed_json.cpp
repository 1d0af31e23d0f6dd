#include "core/layout_tools/formats/relaxed_json.h"

#include <algorithm>
#include <cctype>
#include <istream>
#include <sstream>
#include <utility>

#include "core/base/json.h"

namespace anyswipe {
namespace {

constexpr std::string_view kJsonWhitespace = " \t\r\n";

bool isIdentifierCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$';
}

/// Appends the string literal that starts at `offset` to `strict`, in double quotes. Returns the
/// offset after it.
std::size_t copyString(std::string_view text, std::size_t offset, std::string& strict) {
  const char quote = text[offset++];
  strict += '"';
  for (; offset < text.size() && text[offset] != quote && text[offset] != '\n'; ++offset) {
    if (text[offset] == '\\' && offset + 1 < text.size()) {
      if (text[++offset] != '\'') strict += '\\';
    } else if (text[offset] == '"') {
      strict += '\\';
    }
    strict += text[offset];
  }
  if (offset == text.size() || text[offset] != quote) return offset;
  strict += '"';
  return offset + 1;
}

void dropTrailingComma(std::string& strict) {
  const std::size_t last = strict.find_last_not_of(kJsonWhitespace);
  if (strict[last] == ',') strict[last] = ' ';
}

/// Converts `text` to strict JSON and wraps it in an array. Line numbers do not change.
std::string convertToStrictJson(std::string_view text) {
  std::string strict = "[";
  for (std::size_t offset = 0; offset < text.size();) {
    const std::string_view rest = text.substr(offset);
    if (rest[0] == '"' || rest[0] == '\'') {
      offset = copyString(text, offset, strict);
    } else if (rest.starts_with("//") || rest.starts_with("/*")) {
      const std::string_view comment = rest.substr(0, rest.find(rest[1] == '/' ? "\n" : "*/", 2));
      strict.append(std::ranges::count(comment, '\n'), '\n');
      offset += comment.size() + (rest[1] == '*' ? 2 : 0);
    } else if (isIdentifierCharacter(rest[0])) {
      const std::string word(rest.begin(), std::ranges::find_if_not(rest, isIdentifierCharacter));
      const std::size_t next = rest.find_first_not_of(kJsonWhitespace, word.size());
      strict += next < rest.size() && rest[next] == ':' ? '"' + word + '"' : word;
      offset += word.size();
    } else {
      if (rest[0] == ']' || rest[0] == '}') dropTrailingComma(strict);
      strict += text[offset++];
    }
  }
  dropTrailingComma(strict);
  strict.erase(strict.find_last_not_of(kJsonWhitespace) + 1);
  return strict + ']';
}

/// A SAX handler that builds a Node tree. nlohmann/json reports no line numbers, so they are
/// computed from the stream position.
class JsonTreeReader final : public Json::json_sax_t {
 public:
  explicit JsonTreeReader(std::string text) : text_(std::move(text)), stream_(text_) {}

  Node read() && {
    Json::sax_parse(stream_, this);
    return std::move(builder_).finish();
  }

  bool null() override { return addScalar(""); }
  bool boolean(bool value) override { return addScalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return addScalar(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return addScalar(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return addScalar(text); }
  bool string(std::string& value) override { return addScalar(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool key(std::string& name) override {
    name_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Node::Kind::kMap); }
  bool start_array(std::size_t /*size*/) override { return open(Node::Kind::kList); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    builder_.close();
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    if (position >= text_.size()) {
      throwErrorAtLine(getLineNumber(),
                       "the JSON stops short: close each bracket and quote that it opens");
    }
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    const std::size_t dash = cause.find(" - ");
    cause = dash == std::string_view::npos ? "a number is too large" : cause.substr(dash + 3);
    throwErrorAtLine(getLineNumber(),
                     "this is not valid JSON (" + std::string(cause) +
                         "). Look for a missing comma, quote or bracket here or just before");
  }

 private:
  int getLineNumber() {
    // The last byte read may be the line feed that ended a number.
    const auto bytesRead =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; scannedOffset_ + 1 < bytesRead; ++scannedOffset_)
      line_ += text_[scannedOffset_] == '\n' ? 1 : 0;
    return line_;
  }
  bool addScalar(std::string text) {
    builder_.addScalar(std::exchange(name_, {}), getLineNumber(), std::move(text));
    return true;
  }
  bool open(Node::Kind kind) {
    builder_.open(kind, std::exchange(name_, {}), getLineNumber());
    return true;
  }

  std::string text_;
  std::istringstream stream_;
  DocumentBuilder builder_{1};  // for the array that convertToStrictJson adds
  std::string name_;
  std::size_t scannedOffset_ = 0;
  int line_ = 1;
};

}  // namespace

Node parseRelaxedJson(std::string_view text) {
  return JsonTreeReader(convertToStrictJson(text)).read();
}

}  // namespace anyswipe
