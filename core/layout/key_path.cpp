#include "core/layout/key_path.h"

#include <algorithm>

#include "core/text/hangul.h"
#include "core/text/letters.h"
#include "core/text/substitute_letters.h"

namespace anyswipe {
namespace {

/// Returns the first letter that has a key on `layout`, of `letter` and those that KeyMap accepts
/// for it. If there is none, returns the base letters, or nothing for a skippable character.
std::u32string resolveKeyLetters(char32_t letter, const Layout& layout, const Unicode& unicode) {
  const auto hasKey = [&](char32_t candidate) {
    return std::ranges::any_of(layout.keys(),
                               [&](const Key& key) { return key.letters.contains(candidate); });
  };
  if (hasKey(letter) || isOptionalLetter(letter)) return {letter};
  const std::u32string bases = getBaseLetters(letter, unicode);
  const std::u32string candidates =
      listFallbackLetters(letter, bases.size() == 1 ? bases[0] : letter);
  if (const auto found = std::ranges::find_if(candidates, hasKey); found != candidates.end())
    return {*found};
  if (bases.size() == 1) return isSkippable(letter, unicode) ? U"" : bases;
  return resolveKeyLetters(bases[0], layout, unicode) +
         resolveKeyLetters(bases[1], layout, unicode);
}

}  // namespace

std::optional<KeyPath> computeKeyPath(std::u32string_view word, const Layout& layout) {
  const std::span<const Key> keys = layout.keys();
  KeyPath keyPath;
  keyPath.reserve(word.size());
  for (const char32_t letter : word) {
    if (isOptionalLetter(letter)) continue;
    const Vec2 previous = keyPath.empty() ? Vec2{} : keyPath.back().position;
    std::optional<Waypoint> nearest;
    for (int keyIndex = 0; keyIndex < std::ssize(keys); ++keyIndex) {
      if (!keys[keyIndex].letters.contains(letter)) continue;
      const Vec2 center = layout.toPitches(keys[keyIndex].rect.center);
      if (!nearest || distance(center, previous) < distance(nearest->position, previous))
        nearest = {keyIndex, center};
    }
    if (!nearest) return std::nullopt;
    if (!keyPath.empty() && keyPath.back().keyIndex == nearest->keyIndex) {
      keyPath.back().isDoubled = true;
    } else {
      keyPath.push_back(*nearest);
    }
  }
  if (keyPath.empty()) return std::nullopt;
  return keyPath;
}

std::u32string toKeyLetters(std::string_view word, const Layout& layout, const Unicode& unicode) {
  std::u32string letters;
  for (const char32_t letter : hangul::splitSyllables(foldText(word, unicode)))
    letters += resolveKeyLetters(letter, layout, unicode);
  return letters;
}

std::optional<KeyPath> computeWordKeyPath(std::string_view word, const Layout& layout,
                                          const Unicode& unicode) {
  return computeKeyPath(toKeyLetters(word, layout, unicode), layout);
}

}  // namespace anyswipe
