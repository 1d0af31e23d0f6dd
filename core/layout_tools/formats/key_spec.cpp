#include "core/layout_tools/formats/key_spec.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr auto kCodeActions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"!code/key_shift", "shift"},
    {"!code/key_delete", "backspace"},
    {"!code/key_space", "space"},
    {"!code/key_enter", "enter"},
    {"!code/key_switch_alpha_symbol", "symbols"},
});

}  // namespace

KeyBinding makeCodePointBinding(long code) {
  if (code == '\n') return {.action = "enter"};
  const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < ' ' || code > 0x10FFFF || isSurrogate) return {};
  return {.text = toUtf8(std::u32string(1, static_cast<char32_t>(code)))};
}

KeyBinding readKeySpec(std::string_view spec) {
  std::string output;
  std::string_view escapedOutput = spec;
  bool hasLabel = false;
  for (std::size_t i = 0; i < spec.size(); ++i) {
    if (spec[i] == '|' && !hasLabel && i > 0 && i + 1 < spec.size()) {
      hasLabel = true;
      output.clear();
      escapedOutput = spec.substr(i + 1);
    } else {
      output += spec[spec[i] == '\\' && i + 1 < spec.size() ? ++i : i];
    }
  }
  for (const auto& [code, action] : kCodeActions) {
    if (escapedOutput == code) return {.action = std::string(action)};
  }
  for (const std::string_view prefix : {"!code/", "!icon/", "!text/"}) {
    if (escapedOutput.starts_with(prefix)) return {.unsupportedName = output.substr(prefix.size())};
  }
  if (hasLabel && output.starts_with("0x"))
    return makeCodePointBinding(std::strtol(output.c_str(), nullptr, 16));
  return {.text = output};
}

std::string writeKeySpec(std::string_view text) {
  std::string spec;
  for (const char c : text) {
    if (c == '\\' || c == '|' || ((c == '$' || c == '!') && text.size() > 1)) spec += '\\';
    spec += c;
  }
  return spec;
}

}  // namespace anyswipe
