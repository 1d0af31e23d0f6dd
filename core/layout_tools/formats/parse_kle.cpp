// Parses the JSON of keyboard-layout-editor.com (KLE).
#include <array>
#include <cstdlib>
#include <numbers>
#include <optional>
#include <utility>

#include "core/layout_tools/formats/key_spec.h"
#include "core/layout_tools/formats/parsers.h"
#include "core/text/letters.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

/// The HTML entity of an accented letter is its base letter followed by one of these names.
constexpr auto kAccents = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"grave", "\u0300"},
    {"acute", "\u0301"},
    {"circ", "\u0302"},
    {"tilde", "\u0303"},
    {"uml", "\u0308"},
    {"ring", "\u030A"},
    {"caron", "\u030C"},
    {"cedil", "\u0327"},
});
constexpr auto kEntities = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"nbsp", ""},
    {"amp", "&"},
    {"lt", "<"},
    {"gt", ">"},
    {"quot", "\""},
    {"apos", "'"},
    {"szlig", "ß"},
    {"aelig", "æ"},
    {"AElig", "æ"},
    {"oslash", "ø"},
    {"Oslash", "ø"},
});
constexpr std::size_t kMaxEntityLength = 10;

/// Decodes the HTML character reference "&name;". Returns nullopt if it is unknown.
std::optional<std::string> decodeHtmlEntity(const std::string& name) {
  if (name.starts_with("#x")) return makeCodePointBinding(std::strtol(&name[2], nullptr, 16)).text;
  if (name.starts_with('#')) return makeCodePointBinding(std::strtol(&name[1], nullptr, 10)).text;
  for (const auto& [entityName, text] : kEntities) {
    if (name == entityName) return std::string(text);
  }
  for (const auto& [accent, mark] : kAccents) {
    if (name.size() == accent.size() + 1 && name.ends_with(accent))
      return name[0] + std::string(mark);
  }
  return std::nullopt;
}

/// Returns the text of `legend` without HTML tags and spaces. A <br> becomes a line feed.
std::string stripHtml(std::string_view legend) {
  std::string text;
  const std::size_t lastTagEnd = legend.rfind('>');
  for (std::size_t i = 0; i < legend.size(); ++i) {
    const std::string_view rest = legend.substr(i, kMaxEntityLength);
    const std::size_t end = rest[0] == '&' ? rest.find(';') : std::string_view::npos;
    const auto entity = end == std::string_view::npos
                            ? std::nullopt
                            : decodeHtmlEntity(std::string(rest.substr(1, end - 1)));
    if (entity) {
      text += *entity;
      i += end;
    } else if (rest[0] == '<' && lastTagEnd != std::string_view::npos && i < lastTagEnd) {
      if (rest.starts_with("<br")) text += '\n';
      i = legend.find('>', i);
    } else if (rest[0] != ' ') {
      text += rest[0];
    }
  }
  return text;
}

/// Infers a key's binding from its printed legends. In order of preference, it uses the first
/// single letter, a function's name, or the last single character, as the unshifted one is printed
/// lowest.
KeyBinding readLegends(std::string_view legends, const Unicode& unicode) {
  KeyBinding binding{.swipesApostrophe = false};
  std::string action;
  bool hasLetter = false;
  for (const std::string_view legend : splitTokens(legends, "\n")) {
    const std::string plain = stripHtml(legend);
    for (const std::string_view line : splitTokens(plain, "\n")) {
      const std::u32string folded = foldText(line, unicode);
      const std::string text = toUtf8(folded);
      if (text == "shift" || text == "backspace" || text == "enter" || text == "space")
        action = text;
      if (folded.size() != 1) continue;
      // Keep a letter's case, because whether I means i or ı depends on the other keys.
      const bool isLetter = unicode.isLetter(folded[0]);
      (hasLetter ? binding.extras.emplace_back() : binding.text) =
          isLetter ? std::string(line) : text;
      hasLetter |= isLetter;
    }
  }
  return hasLetter || action.empty() ? binding : KeyBinding{.action = action};
}

/// KLE's current key position, size and rotation. Each object in a row updates this state, and each
/// string adds a key with it.
class KleCursor {
 public:
  void applyProperties(const Node& properties, bool startsRow) {
    for (const std::string_view field : {"r", "rx", "ry"}) {
      if (!startsRow && properties.find(field) != nullptr) {
        properties.throwError(
            "r, rx and ry may be set only at the start of a row: begin a new row here");
      }
    }
    rotationDegrees_ = properties.getNumber("r").value_or(rotationDegrees_);
    if (properties.find("rx") != nullptr || properties.find("ry") != nullptr) {
      pivot_ = {properties.getNumber("rx").value_or(pivot_.x),
                properties.getNumber("ry").value_or(pivot_.y)};
      position_ = pivot_;
    }
    position_ += {properties.getNumber("x").value_or(0), properties.getNumber("y").value_or(0)};
    size_ = {properties.getNumber("w").value_or(size_.x),
             properties.getNumber("h").value_or(size_.y)};
    isDecal_ |= properties.getText("d") == "true";
  }

  void addKey(KeyBinding binding, ParsedLayout& parsed) {
    const float angle = rotationDegrees_ * std::numbers::pi_v<float> / 180;
    const Vec2 offsetFromPivot = position_ + size_ * 0.5F - pivot_;
    const Vec2 center = pivot_ + offsetFromPivot * std::cos(angle) +
                        perpendicular(offsetFromPivot) * std::sin(angle);
    if (!isDecal_) parsed.addKey(std::move(binding), center - size_ * 0.5F, size_);
    hasRotatedKeys_ |= rotationDegrees_ != 0;
    position_.x += size_.x;
    size_ = {1, 1};
    isDecal_ = false;
  }

  void endRow() { position_ = {pivot_.x, position_.y + 1}; }
  [[nodiscard]] bool hasRotatedKeys() const { return hasRotatedKeys_; }

 private:
  Vec2 position_;
  Vec2 size_{1, 1};
  Vec2 pivot_;
  float rotationDegrees_ = 0;
  bool isDecal_ = false;
  bool hasRotatedKeys_ = false;
};

}  // namespace

ParsedLayout parseKleLayout(const Node& rows, const Unicode& unicode) {
  ParsedLayout parsed;
  parsed.width = 0;
  KleCursor cursor;
  for (const Node& row : rows.children) {
    if (row.isMap() && &row == rows.children.data()) {
      parsed.title = row.getText("name");
      continue;
    }
    if (!row.isList())
      row.throwError("a row must be a list of keys: put square brackets around it");
    for (const Node& item : row.children) {
      if (item.isList())
        item.throwError("a row may not hold another: close the last one's bracket");
      if (item.isMap()) cursor.applyProperties(item, &item == row.children.data());
      if (item.isScalar()) cursor.addKey(readLegends(item.text, unicode), parsed);
    }
    cursor.endRow();
  }
  parsed.notes.emplace_back(
      "This is a physical keyboard: its letters were guessed from the "
      "legends, and it was cropped to them.");
  if (cursor.hasRotatedKeys()) {
    parsed.notes.emplace_back("Rotated keys keep their centers, but stand upright.");
  }
  return parsed;
}

}  // namespace anyswipe
