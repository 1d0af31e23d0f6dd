#include "native/utf8proc_unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/base/error.h"

namespace anyswipe {
namespace {

/// Limits runs of combining marks, because normalization sorts them in quadratic time. Real text
/// has only a few per letter.
void checkCombiningMarkCount(std::string_view text) {
  constexpr int kMaxMarkCount = 255;
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  int markCount = 0;
  for (utf8proc_ssize_t offset = 0; offset < std::ssize(text);) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate(bytes + offset, std::ssize(text) - offset, &character);
    if (size < 0) throw Error(utf8proc_errmsg(size));
    const utf8proc_category_t category = utf8proc_category(character);
    markCount =
        category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME ? markCount + 1 : 0;
    if (markCount > kMaxMarkCount) throw Error("a letter has more accents than the limit of 255");
    offset += size;
  }
}

std::string normalizeText(std::string_view text, utf8proc_option_t form) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; }))
    return std::string(text);
  checkCombiningMarkCount(text);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                   &mapped, static_cast<utf8proc_option_t>(form | UTF8PROC_STABLE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) throw Error(utf8proc_errmsg(size));
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

class Utf8procUnicode final : public Unicode {
 public:
  [[nodiscard]] char32_t lower(char32_t letter) const override {
    return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(letter)));
  }
  [[nodiscard]] bool isLetter(char32_t character) const override {
    const utf8proc_category_t category =
        utf8proc_category(static_cast<utf8proc_int32_t>(character));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME;
  }
  [[nodiscard]] std::string compose(std::string_view text) const override {
    return normalizeText(text, UTF8PROC_COMPOSE);
  }
  [[nodiscard]] std::string decompose(std::string_view text) const override {
    return normalizeText(text, UTF8PROC_DECOMPOSE);
  }
};

}  // namespace

const Unicode& nativeUnicode() {
  static const Utf8procUnicode kUnicode;
  return kUnicode;
}

}  // namespace anyswipe
