#include "core/layout_tools/formats/parsed_layout.h"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/layout/key_letter.h"
#include "core/layout_tools/formats/extra_letters.h"
#include "core/layout_tools/formats/language_letters.h"
#include "core/layout_tools/formats/notes.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// FUTO Keyboard's minimum. A layout with fewer letters is a page of symbols or digits.
constexpr std::size_t kMinLetterKeyCount = 6;
/// Higher than a layout's limit, because it also counts keys that will be cropped.
constexpr std::size_t kMaxParsedKeyCount = 8 * limits::kMaxLayoutKeyCount;
constexpr float kRoundingScale = 1e5F;
/// <swipe-keyboard> adds a key for each of these actions that a layout lacks.
constexpr auto kDefaultActions = std::to_array<std::string_view>(
    {"shift", "backspace", "space", "enter", "symbols", "comma", "period"});

std::optional<char32_t> parseSingleLetter(std::string_view text, const Unicode& unicode) {
  const std::u32string folded = foldKeyText(text, unicode);
  if (folded.size() != 1 || !unicode.isLetter(folded[0])) return std::nullopt;
  return folded[0];
}

std::optional<char32_t> getSwipeLetter(const KeyBinding& binding, const Unicode& unicode) {
  if (foldText(binding.text, unicode) == U"'") {
    // The apostrophes of Uzbek and Nenets are letters in Unicode too.
    const bool isSwiped =
        binding.swipesApostrophe || unicode.isLetter(toCodePoints(binding.text)[0]);
    return isSwiped ? std::optional(U'\'') : std::nullopt;
  }
  return parseSingleLetter(binding.text, unicode);
}

/// The region of a ParsedLayout that becomes the keyboard: the bounding box of the letter keys,
/// extended to the parsed layout's full width.
class CropBox {
 public:
  CropBox(const ParsedLayout& parsed, std::span<const ParsedKey* const> letterKeys) {
    for (const ParsedKey* key : letterKeys) {
      const Vec2 end = key->topLeft + key->size;
      min_ = {std::min(min_.x, key->topLeft.x), std::min(min_.y, key->topLeft.y)};
      max_ = {std::max(max_.x, end.x), std::max(max_.y, end.y)};
    }
    if (parsed.width == 0) return;
    min_.x = std::min(min_.x, 0.0F);
    max_.x = std::max(max_.x, parsed.width);
  }

  [[nodiscard]] float computeAspectRatio() const { return (max_.x - min_.x) / (max_.y - min_.y); }

  /// Clips `key` to the box and normalizes it. Returns nullopt if less than half of it is inside.
  [[nodiscard]] std::optional<KeyRect> cropKey(const ParsedKey& key) const {
    const Vec2 from = normalizePoint(key.topLeft);
    const Vec2 to = normalizePoint(key.topLeft + key.size);
    const Vec2 clippedSize = clampToUnitSquare(to) - clampToUnitSquare(from);
    if (2 * clippedSize.x * clippedSize.y < (to.x - from.x) * (to.y - from.y)) return std::nullopt;
    return KeyRect{roundCoordinates(clampToUnitSquare(from) + clippedSize * 0.5F),
                   roundCoordinates(clippedSize * 0.5F)};
  }

 private:
  static constexpr float kMaxFloat = std::numeric_limits<float>::max();

  [[nodiscard]] Vec2 normalizePoint(Vec2 point) const {
    return {(point.x - min_.x) / (max_.x - min_.x), (point.y - min_.y) / (max_.y - min_.y)};
  }
  static Vec2 clampToUnitSquare(Vec2 point) {
    return {std::clamp(point.x, 0.0F, 1.0F), std::clamp(point.y, 0.0F, 1.0F)};
  }
  static Vec2 roundCoordinates(Vec2 point) {
    return {std::round(point.x * kRoundingScale) / kRoundingScale,
            std::round(point.y * kRoundingScale) / kRoundingScale};
  }

  Vec2 min_{kMaxFloat, kMaxFloat};
  Vec2 max_{-kMaxFloat, -kMaxFloat};
};

/// In a layout that has the Turkish capital İ, the label I means the dotless ı.
void resolveDotlessI(std::vector<ParsedKey>& keys) {
  const auto isDotted = [](const ParsedKey& key) { return isDottedCapitalI(key.binding.text); };
  if (std::ranges::none_of(keys, isDotted)) return;
  for (ParsedKey& key : keys) {
    if (key.binding.text == "I") key.binding.text = "ı";
  }
}

FunctionKey toFunctionKey(const KeyBinding& binding, KeyRect rect) {
  if (!binding.action.empty()) return {binding.action, rect};
  if (binding.text == " ") return {"space", rect};
  if (binding.text == ",") return {"comma", rect};
  if (binding.text == ".") return {"period", rect};
  return {"text", rect, binding.text};
}

/// Converts the keys that are not swiped, and appends notes about those that are omitted.
std::vector<FunctionKey> convertFunctionKeys(std::span<const ParsedKey* const> keys,
                                             const CropBox& cropBox, const Unicode& unicode,
                                             std::vector<std::string>& notes) {
  std::vector<FunctionKey> functionKeys;
  std::vector<std::string> multiLetterTexts;
  std::vector<std::string> cropped;
  std::vector<std::string> unsupported;
  for (const ParsedKey* key : keys) {
    const KeyBinding& binding = key->binding;
    const std::u32string text = foldText(binding.text, unicode);
    const auto rect = cropBox.cropKey(*key);
    FunctionKey functionKey = toFunctionKey(binding, rect.value_or(KeyRect()));
    if (binding.text.empty() && binding.action.empty()) {
      unsupported.push_back(binding.unsupportedName);
    } else if (text.size() > limits::kMaxWordLength) {
      unsupported.push_back(binding.text);
    } else if (rect) {
      functionKeys.push_back(std::move(functionKey));
      if (text.size() > 1 && unicode.isLetter(text[0])) multiLetterTexts.push_back(binding.text);
    } else if (!std::ranges::contains(kDefaultActions, functionKey.action)) {
      cropped.push_back(binding.text);
    }
  }
  addListNote(notes, "Keys that type several letters at once can be tapped, but not swiped",
              multiLetterTexts);
  addListNote(notes, "Keys outside the rows of letters are left out", cropped);
  addListNote(notes, "Keys whose function only the app has are left out", unsupported);
  return functionKeys;
}

}  // namespace

void ParsedLayout::addKey(KeyBinding binding, Vec2 topLeft, Vec2 size) {
  if (keys.size() == kMaxParsedKeyCount) {
    throw Error("the layout has more keys than the limit of " +
                std::to_string(limits::kMaxLayoutKeyCount));
  }
  const bool isBlank =
      binding.text.empty() && binding.action.empty() && binding.unsupportedName.empty();
  if (!isBlank && size.x > 0 && size.y > 0) keys.push_back({std::move(binding), topLeft, size});
}

bool isLetterKey(const KeyBinding& binding, const Unicode& unicode) {
  return getSwipeLetter(binding, unicode).has_value();
}

ImportedLayout buildLayout(ParsedLayout parsed, std::string format, const Unicode& unicode) {
  resolveDotlessI(parsed.keys);
  std::vector<const ParsedKey*> letterKeys;
  std::vector<const ParsedKey*> nonLetterKeys;
  for (const ParsedKey& key : parsed.keys) {
    (isLetterKey(key.binding, unicode) ? letterKeys : nonLetterKeys).push_back(&key);
  }
  if (letterKeys.size() < (format == "rows" ? 1 : kMinLetterKeyCount)) {
    throw Error("the layout cannot be swiped: only " + std::to_string(letterKeys.size()) +
                " of its keys type a single letter. If it is a page of symbols or digits, import "
                "the page of letters instead");
  }

  const CropBox cropBox(parsed, letterKeys);
  std::vector<Key> keys;
  keys.reserve(letterKeys.size());
  for (const ParsedKey* key : letterKeys) {
    keys.push_back({expandKeyLetter(*getSwipeLetter(key->binding, unicode), unicode),
                    cropBox.cropKey(*key).value_or(KeyRect())});
  }
  addExtraLetters(keys, letterKeys, nonLetterKeys, parsed, unicode);
  if (parsed.addsLanguageLetters) {
    addLanguageLetters(keys, letterKeys, parsed.language, unicode, parsed.notes);
  }

  LayoutInfo info;
  info.title = std::move(parsed.title);
  info.language = std::move(parsed.language);
  if (parsed.width == 0) info.aspect = std::clamp(cropBox.computeAspectRatio(), 0.1F, 100.0F);
  info.functionKeys = convertFunctionKeys(nonLetterKeys, cropBox, unicode, parsed.notes);
  return {Layout(std::move(keys), std::move(info)), std::move(format), std::move(parsed.notes)};
}

}  // namespace anyswipe
