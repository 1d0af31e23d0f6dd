#pragma once

#include <string>
#include <string_view>

namespace anyswipe {

/// Unicode operations that the platform supplies: utf8proc natively, JavaScript in a browser.
/// A call may be slow, so code that processes many words calls once per distinct letter.
class Unicode {
 public:
  virtual ~Unicode() = default;

  /// Returns the simple (one-to-one) lowercase mapping of `letter`.
  [[nodiscard]] virtual char32_t lower(char32_t letter) const = 0;
  /// Whether `character` is a letter or a combining mark.
  [[nodiscard]] virtual bool isLetter(char32_t character) const = 0;
  /// Returns the NFC form of `text`, which must be valid UTF-8.
  [[nodiscard]] virtual std::string compose(std::string_view text) const = 0;
  /// Returns the NFD form of `text`, which must be valid UTF-8.
  [[nodiscard]] virtual std::string decompose(std::string_view text) const = 0;
};

}  // namespace anyswipe
