// Parses the keys of FUTO Keyboard's YAML format.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/layout_tools/formats/parsed_layout.h"
#include "core/text/document.h"

namespace anyswipe::futo {

inline constexpr std::size_t kMaxLetterRowCount = 8;

enum Width : std::uint8_t { kRegular, kFunctional, kGrow, kFirstCustom };
inline constexpr auto kWidthNames = std::to_array<std::string_view>(
    {"Regular", "FunctionalKey", "Grow", "Custom1", "Custom2", "Custom3", "Custom4"});

/// Returns the index of `name` in kWidthNames. Throws an Error at the line of `node` if it is
/// unknown.
std::size_t parseWidthName(std::string_view name, const Node& node);

/// A key inherits its unset attributes from its row, and then from the keyboard.
struct Attributes {
  std::optional<std::size_t> width = {};
  std::optional<bool> anchored = {};
  std::optional<float> rowSpan = {};
  std::optional<bool> useKeySpecShortcut = {};

  /// Reads the "attributes" field of `owner`.
  static Attributes read(const Node& owner);
  [[nodiscard]] Attributes inheritFrom(const Attributes& parent) const;

  friend bool operator==(const Attributes&, const Attributes&) = default;
};

struct KeyDefinition {
  KeyBinding binding;
  Attributes attributes;
  /// Whether the key spec is only the key's text, which the app may replace according to the
  /// language.
  bool hasPlainSpec = false;

  friend bool operator==(const KeyDefinition&, const KeyDefinition&) = default;
};

/// Reads keys as the app shows them in a plain text field with its default settings.
class KeyReader {
 public:
  KeyReader(std::string_view language, bool hasZwnjKey)
      : language_(language), hasZwnjKey_(hasZwnjKey) {}

  /// Returns nullopt for a key that the app hides.
  std::optional<KeyDefinition> read(const Node& key);
  /// Replaces a plain letter by the language's variant. `key` must have its inherited attributes.
  void applyShortcut(KeyDefinition& key);
  /// Whether the letter of any key so far depended on the language.
  [[nodiscard]] bool dependsOnLanguage() const { return dependsOnLanguage_; }

 private:
  std::optional<KeyDefinition> readTypedKey(std::string_view type, const Node& key);
  KeyDefinition readBaseKey(std::string_view spec, const Node& key);
  KeyDefinition readCaseKey(const Node& key);
  void addExtras(KeyBinding& binding, std::span<const Node> keys);

  std::string_view language_;
  bool hasZwnjKey_;
  bool dependsOnLanguage_ = false;
};

}  // namespace anyswipe::futo
