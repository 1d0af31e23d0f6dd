#include "core/layout_tools/formats/extra_letters.h"

#include <algorithm>
#include <set>

#include "core/base/limits.h"
#include "core/layout/key_letter.h"
#include "core/layout_tools/formats/notes.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

std::size_t findNearestKeyIndex(std::span<const ParsedKey* const> keys, const ParsedKey& target) {
  const auto computeDistance = [&](const ParsedKey* key) {
    const Vec2 offset = key->topLeft + key->size * 0.5F - target.topLeft - target.size * 0.5F;
    return std::hypot(offset.x / keys[0]->size.x, offset.y / keys[0]->size.y);
  };
  return std::ranges::min_element(keys, {}, computeDistance) - keys.begin();
}

}  // namespace

void addExtraLetters(std::span<Key> keys, std::span<const ParsedKey* const> sources,
                     std::span<const ParsedKey* const> nonLetters, ParsedLayout& parsed,
                     const Unicode& unicode) {
  // Extras that are in this set need no key.
  std::set<char32_t> available;
  for (const Key& key : keys) available.insert(key.letters.front());
  const auto isAvailable = [&](char32_t letter) { return available.contains(letter); };

  std::u32string overLimit;
  const auto addExtras = [&](const KeyBinding& binding, Key& key, bool keepsAccented) {
    std::u32string added;
    for (const std::string& extra : binding.extras) {
      const std::u32string folded = foldKeyText(extra, unicode);
      if (folded.size() != 1 || !unicode.isLetter(folded[0]) || isOptionalLetter(folded[0]) ||
          isAvailable(folded[0])) {
        continue;
      }
      const std::u32string components = foldText(extra, unicode);
      const bool hasBaseKeys =
          components.size() > 1
              ? std::ranges::all_of(components, isAvailable)
              : !keepsAccented &&
                    std::ranges::all_of(getBaseLetters(folded[0], unicode), isAvailable);
      if (hasBaseKeys) continue;
      for (const char32_t letter : components) {
        // A component with its own key stays there, so that other words do not match this key.
        if (key.letters.contains(letter) || isAvailable(letter)) continue;
        const bool isFull = key.letters.size() > limits::kMaxWordLength;
        (isFull ? overLimit : added) += letter;
        if (!isFull) key.letters += letter;
      }
    }
    return added;
  };

  std::u32string lettersWithDedicatedKey;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    lettersWithDedicatedKey += addExtras(sources[i]->binding, keys[i], parsed.keepsAccentedExtras);
  }
  for (const Key& key : keys) available.insert(key.letters.begin(), key.letters.end());
  std::u32string onNearestKey;
  for (const ParsedKey* key : nonLetters) {
    if (key->binding.extras.empty()) continue;
    onNearestKey += addExtras(key->binding, keys[findNearestKeyIndex(sources, *key)], false);
  }

  addListNote(parsed.notes,
              "Letters behind a long press, a flick or shift are swiped on the key that holds them",
              lettersWithDedicatedKey);
  addListNote(parsed.notes,
              "Letters behind a key that cannot be swiped are swiped on the nearest letter key",
              onNearestKey);
  addListNote(parsed.notes, "Letters past the limit for one key are left out", overLimit);
}

}  // namespace anyswipe
