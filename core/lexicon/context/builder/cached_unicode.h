#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "core/text/unicode.h"

namespace anyswipe {

/// Calls another Unicode once per distinct letter. It is not thread-safe.
class CachedUnicode final : public Unicode {
 public:
  explicit CachedUnicode(const Unicode& unicode) : unicode_(unicode) {}

  [[nodiscard]] char32_t lower(char32_t letter) const override { return lookUp(letter).lower; }
  [[nodiscard]] bool isLetter(char32_t character) const override {
    return lookUp(character).isLetter;
  }
  [[nodiscard]] std::string compose(std::string_view text) const override {
    return unicode_.compose(text);
  }
  [[nodiscard]] std::string decompose(std::string_view text) const override {
    return unicode_.decompose(text);
  }

 private:
  struct Properties {
    char32_t lower;
    bool isLetter;
  };

  Properties lookUp(char32_t character) const {
    const auto [entry, isNew] = cache_.try_emplace(character);
    if (isNew) entry->second = {unicode_.lower(character), unicode_.isLetter(character)};
    return entry->second;
  }

  const Unicode& unicode_;
  mutable std::unordered_map<char32_t, Properties> cache_;
};

}  // namespace anyswipe
