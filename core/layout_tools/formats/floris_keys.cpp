#include "core/layout_tools/formats/floris_keys.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "core/layout_tools/formats/key_spec.h"

namespace anyswipe::floris {
namespace {

using LabelReader = KeyBinding (*)(std::string_view);

/// The selector fields that hold the unshifted key, in order of preference.
constexpr auto kUnshiftedStates = std::to_array<std::string_view>(
    {"lower", "unshifted", "alphabet", "default", "normal", "ltr", "hira", "full"});
constexpr auto kShiftedStates = std::to_array<std::string_view>(
    {"upper", "shifted", "shiftedManual", "manualOrLocked", "capsLock"});
constexpr long kDeleteCode = -7;
constexpr long kShiftCode = -11;
constexpr long kSymbolsCode = -202;

KeyBinding readBinding(const Node& key, LabelReader readLabel) {
  if (key.getText("type") == "placeholder") return {};
  if (const Node* codes = key.find("codePoints")) {
    if (!codes->isList()) codes->throwError("\"codePoints\" must be a list, in square brackets");
    KeyBinding binding;
    for (const Node& code : codes->children) {
      char* end = nullptr;
      const std::string text = makeCodePointBinding(std::strtol(code.text.c_str(), &end, 10)).text;
      if (text.empty() || *end != '\0') {
        code.throwError("\"codePoints\" must hold code points, such as 97, but has " +
                        quoteForMessage(code.text));
      }
      binding.text += text;
    }
    return binding;
  }
  const long code = std::lround(key.getNumber("code").value_or(0));
  if (code == kDeleteCode) return {.action = "backspace"};
  if (code == kShiftCode) return {.action = "shift"};
  if (code == kSymbolsCode) return {.action = "symbols"};
  if (code > 0) return makeCodePointBinding(code);
  const std::string_view label = key.getText("label");
  // A function key's label is its name. FlorisBoard also gives a negative code to some letters.
  const bool isName = std::ranges::all_of(label, [](char c) { return (c & 0x80) == 0; });
  return code < 0 && isName ? KeyBinding{.unsupportedName = std::string(label)} : readLabel(label);
}

void addExtra(KeyBinding& binding, const std::optional<Key>& key) {
  if (!key) return;
  const KeyBinding& extra = key->binding;
  binding.extras.push_back(extra.text);
  binding.extras.insert(binding.extras.end(), extra.extras.begin(), extra.extras.end());
}

/// Returns nullopt for a selector without an unshifted key, which occupies no space.
std::optional<Key> readKey(const Node& node, LabelReader readLabel) {
  if (!node.isMap()) node.throwError(R"(a key must be an object, such as {"label": "a"})");
  if (node.getText("$").ends_with("_selector")) {
    const auto state = std::ranges::find_if(
        kUnshiftedStates, [&](std::string_view field) { return node.find(field) != nullptr; });
    std::optional<Key> key =
        state == kUnshiftedStates.end() ? std::nullopt : readKey(*node.find(*state), readLabel);
    for (const std::string_view field : kShiftedStates) {
      if (const Node* shifted = node.find(field); shifted != nullptr && key) {
        addExtra(key->binding, readKey(*shifted, readLabel));
        key->hasShiftedState = true;
      }
    }
    return key;
  }
  if (std::ranges::none_of(std::array{"label", "code", "codePoints", "type"},
                           [&](const char* field) { return node.find(field) != nullptr; })) {
    node.throwError(
        R"(this key says nothing of what it types: give it a "label", or a "$" if it is a selector)");
  }
  Key key{readBinding(node, readLabel), node.getNumber("width").value_or(0)};
  if (const Node* popup = node.find("popup")) {
    for (const Node& field : popup->children) {
      for (const Node& extra : field.isMap() ? std::span(&field, 1) : std::span(field.children)) {
        addExtra(key.binding, readKey(extra, readLabel));
      }
    }
  }
  return key;
}

}  // namespace

Rows readRows(const Node& rows, LabelReader readLabel) {
  Rows result;
  for (const Node& row : rows.children) {
    if (!row.isList())
      row.throwError("a row must be a list of keys: put square brackets around it");
    std::vector<Key> keys;
    for (const Node& node : row.children) {
      if (auto key = readKey(node, readLabel)) keys.push_back(std::move(*key));
    }
    if (!keys.empty()) result.push_back(std::move(keys));
  }
  if (result.empty()) rows.throwError("there are no rows of keys");
  return result;
}

bool hasShiftedStates(const Rows& rows) {
  return std::ranges::any_of(
      rows, [](const auto& row) { return std::ranges::any_of(row, &Key::hasShiftedState); });
}

std::string joinKeyTexts(const Rows& rows) {
  std::string texts;
  for (const auto& row : rows) {
    for (const Key& key : row) texts += key.binding.text;
  }
  return texts;
}

}  // namespace anyswipe::floris
