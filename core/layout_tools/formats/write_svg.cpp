
#include <fmt/format.h>

#include "core/layout_tools/formats/writers.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr float kSvgWidth = 1000;

std::string escapeXml(std::string_view text) {
  std::u32string escaped;
  for (const char32_t c : toCodePoints(text)) {
    const bool isForbidden = c < U' ' || c == 0xFFFE || c == 0xFFFF;
    escaped += c == U'&'   ? U"&amp;"
               : c == U'<' ? U"&lt;"
               : c == U'>' ? U"&gt;"
                           : std::u32string(1, isForbidden ? U' ' : c);
  }
  return toUtf8(escaped);
}

std::string_view getFunctionKeyLabel(const FunctionKey& key) {
  constexpr auto kLabels =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"shift", "⇧"},
                                                                    {"backspace", "⌫"},
                                                                    {"space", "␣"},
                                                                    {"enter", "↵"},
                                                                    {"comma", ","},
                                                                    {"period", "."},
                                                                    {"symbols", "?1"}});
  for (const auto& [action, label] : kLabels) {
    if (key.action == action) return label;
  }
  return key.text;
}

}  // namespace

std::string writeSvg(const Layout& layout) {
  const Vec2 imageSize{kSvgWidth, kSvgWidth / layout.getAspectRatio()};
  const float keySize = std::min(layout.pitch().x * imageSize.x, layout.pitch().y * imageSize.y);
  std::string keys;
  const auto drawKey = [&](const KeyRect& rect, std::string_view label, std::string_view fill) {
    const Vec2 center{rect.center.x * imageSize.x, rect.center.y * imageSize.y};
    Vec2 halfSize{rect.halfSize.x * imageSize.x, rect.halfSize.y * imageSize.y};
    const float inset = std::min({0.04F * keySize, halfSize.x / 2, halfSize.y / 2});
    halfSize = halfSize - Vec2{inset, inset};
    keys += fmt::format(
        R"(  <rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}" fill="{}"/>)"
        R"(<text x="{:.1f}" y="{:.1f}" dy="0.35em">{}</text>)"
        "\n",
        center.x - halfSize.x, center.y - halfSize.y, 2 * halfSize.x, 2 * halfSize.y,
        0.16F * keySize, fill, center.x, center.y, escapeXml(label));
  };
  for (const Key& key : layout.keys()) drawKey(key.rect, toUtf8(key.letters.substr(0, 1)), "#fff");
  for (const FunctionKey& key : layout.info().functionKeys)
    drawKey(key.rect, getFunctionKeyLabel(key), "#d3d2de");

  const LayoutInfo& info = layout.info();
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0:.0f} {1:.1f}" )"
      R"(font-family="sans-serif" font-size="{2:.1f}" text-anchor="middle" fill="#1c1b29">)"
      "\n  <title>{3}</title>\n"
      R"(  <rect width="{0:.0f}" height="{1:.1f}" fill="#e7e6f0"/>)"
      "\n{4}</svg>\n",
      imageSize.x, imageSize.y, 0.55F * keySize,
      escapeXml(info.title.empty() ? info.name : info.title), keys);
}

}  // namespace anyswipe
