// Parses Unexpected Keyboard's XML layouts.
#include <algorithm>
#include <array>

#include "core/layout_tools/formats/parsers.h"

namespace anyswipe {
namespace {

constexpr auto kCorners =
    std::to_array<std::string_view>({"key1", "key2", "key3", "key4", "key5", "key6", "key7", "key8",
                                     "nw", "ne", "sw", "se", "w", "e", "n", "s"});
constexpr auto kNamedActions =
    std::to_array<std::string_view>({"shift", "backspace", "space", "enter"});
constexpr float kMinRowHeight = 0.5F;

KeyBinding readValue(std::string_view value) {
  if (value.size() > 1 && value[0] == '\\') return {.text = std::string(value.substr(1))};
  if (const std::size_t colon = value.find(':', 1); colon < value.size() - 1) {
    value.remove_prefix(colon + 1);
    const bool isQuoted = value.size() > 2 && value.front() == '\'' && value.back() == '\'';
    if (isQuoted) return {.text = std::string(value.substr(1, value.size() - 2))};
  }
  if (std::ranges::contains(kNamedActions, value)) return {.action = std::string(value)};
  if (value == "switch_numeric") return {.action = "symbols"};
  const bool isName = (value.size() > 2 || value == "fn" || value == "up") &&
                      std::ranges::all_of(value, [](char c) { return (c & 0x80) == 0; });
  return isName ? KeyBinding{.unsupportedName = std::string(value)}
                : KeyBinding{.text = std::string(value)};
}

KeyBinding readKey(const Node& key) {
  std::string_view centerValue = key.getText(key.find("c") != nullptr ? "c" : "key0");
  if (centerValue.starts_with("loc ")) centerValue.remove_prefix(4);
  KeyBinding binding = readValue(centerValue);
  for (const std::string_view cornerName : kCorners) {
    // The app shows a "loc" corner only if one of the phone's languages needs it.
    if (const std::string_view value = key.getText(cornerName); value.starts_with("loc ")) {
      binding.languageExtras.push_back(readValue(value.substr(4)).text);
    } else if (!value.empty()) {
      binding.extras.push_back(readValue(value).text);
    }
  }
  return binding;
}

float readSize(const Node& element, std::string_view field, float defaultSize) {
  return std::max(element.getNumber(field).value_or(defaultSize), 0.0F);
}

std::vector<const Node*> getChildElements(const Node& parent, std::string_view tag) {
  std::vector<const Node*> elements;
  for (const Node& child : parent.children) {
    if (child.isScalar() || child.name == "modmap") continue;
    if (child.name != tag) {
      child.throwError("<" + parent.name + "> may hold only <" + std::string(tag) +
                       ">, but this is " + quoteForMessage(child.name));
    }
    elements.push_back(&child);
  }
  return elements;
}

}  // namespace

ParsedLayout parseUnexpectedKeyboardLayout(const Node& keyboard) {
  if (keyboard.name != "keyboard") {
    keyboard.throwError(
        "the only XML that can be imported is Unexpected Keyboard's, which starts with "
        "<keyboard>, but this starts with " +
        quoteForMessage(keyboard.name));
  }
  ParsedLayout parsed;
  parsed.title = keyboard.getText("name");
  parsed.addsLanguageLetters = true;
  float maxRowWidth = 0;
  float top = 0;
  for (const Node* row : getChildElements(keyboard, "row")) {
    const std::vector<const Node*> keys = getChildElements(*row, "key");
    float rowWidth = 0;
    for (const Node* key : keys)
      rowWidth += readSize(*key, "width", 1) + readSize(*key, "shift", 0);
    // The app scales the keys, but not the gaps between them.
    const float scale = readSize(*row, "scale", 0);
    const float stretch = scale > 0 && rowWidth > 0 ? scale / rowWidth : 1;
    const float height = std::max(readSize(*row, "height", 1), keys.empty() ? 0 : kMinRowHeight);

    top += readSize(*row, "shift", 0);
    float left = 0;
    for (const Node* key : keys) {
      const float width = readSize(*key, "width", 1) * stretch;
      left += readSize(*key, "shift", 0);
      parsed.addKey(readKey(*key), {left, top}, {width, height});
      left += width;
    }
    maxRowWidth = std::max(maxRowWidth, left);
    top += height;
  }
  const float declaredWidth = readSize(keyboard, "width", 0);
  parsed.width = declaredWidth > 0 ? declaredWidth : maxRowWidth;
  return parsed;
}

}  // namespace anyswipe
