#include "collector/base/key_geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "collector/base/crypto.h"
#include "core/text/letters.h"

namespace anyswipe::collector {

Layout extractKeyGeometry(const Layout& layout, std::string name) {
  std::vector<Key> keys(layout.keys().begin(), layout.keys().end());
  std::ranges::sort(keys, {}, [](const Key& key) {
    const auto& [center, halfSize] = key.rect;
    return std::tie(key.letters, center.x, center.y, halfSize.x, halfSize.y);
  });
  LayoutInfo info;
  info.name = std::move(name);
  return Layout(std::move(keys), std::move(info));
}

std::string hashKeyGeometry(const Layout& layout) {
  // Stored hashes depend on this serialization, so it is independent of the layout file format.
  std::string text;
  const Layout geometry = extractKeyGeometry(layout);
  for (const Key& key : geometry.keys()) {
    const auto& [center, halfSize] = key.rect;
    text += fmt::format("{} {} {} {} {} {}\n", key.letters.size(), toUtf8(key.letters), center.x,
                        center.y, halfSize.x, halfSize.y);
  }
  return sha256Hex(text);
}

std::optional<std::string> hashFrame(const Layout& layout) {
  const LayoutInfo& info = layout.info();
  if (!info.aspect && info.functionKeys.empty()) return std::nullopt;
  std::vector<std::string> lines;
  lines.reserve(info.functionKeys.size());
  for (const FunctionKey& key : info.functionKeys) {
    const auto& [center, halfSize] = key.rect;
    lines.push_back(fmt::format("{} {} {} {} {} {} {}\n", key.action, key.text.size(), key.text,
                                center.x, center.y, halfSize.x, halfSize.y));
  }
  std::ranges::sort(lines);
  std::string text = fmt::format("{}\n", info.aspect.value_or(0));
  for (const std::string& line : lines) text += line;
  return sha256Hex(text);
}

}  // namespace anyswipe::collector
