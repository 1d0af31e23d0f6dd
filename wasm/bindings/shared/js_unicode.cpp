#include "wasm/bindings/shared/js_unicode.h"

#include <emscripten/val.h>

#include <algorithm>
#include <cstdint>

namespace anyswipe {
namespace {

using emscripten::val;

constexpr char32_t kFirstNonAscii = 0x80;

std::string normalizeWithJs(std::string_view text, const char* form) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < kFirstNonAscii; })) {
    return std::string(text);
  }
  return val(std::string(text)).call<std::string>("normalize", val(form));
}

/// Handles ASCII in C++, since each call into JavaScript takes about a microsecond.
class JsUnicode final : public Unicode {
 public:
  [[nodiscard]] char32_t lower(char32_t letter) const override {
    if (letter < kFirstNonAscii) {
      return letter >= U'A' && letter <= U'Z' ? letter - U'A' + U'a' : letter;
    }
    // Only İ has a lowercase form of two code points, and the first is its simple mapping.
    return toJsString(letter).call<val>("toLowerCase").call<std::uint32_t>("codePointAt", 0);
  }
  [[nodiscard]] bool isLetter(char32_t character) const override {
    return letterPattern_.call<bool>("test", toJsString(character));
  }
  [[nodiscard]] std::string compose(std::string_view text) const override {
    return normalizeWithJs(text, "NFC");
  }
  [[nodiscard]] std::string decompose(std::string_view text) const override {
    return normalizeWithJs(text, "NFD");
  }

 private:
  static val toJsString(char32_t character) {
    return val::global("String").call<val>("fromCodePoint", static_cast<std::uint32_t>(character));
  }

  val letterPattern_ = val::global("RegExp").new_(val("[\\p{L}\\p{M}]"), val("u"));
};

}  // namespace

const Unicode& getJsUnicode() {
  static const JsUnicode kUnicode;
  return kUnicode;
}

}  // namespace anyswipe
