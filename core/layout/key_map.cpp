#include "core/layout/key_map.h"

#include <utf8.h>

#include <map>

#include "core/text/letters.h"
#include "core/text/substitute_letters.h"

namespace anyswipe {
namespace {

/// Low enough that a frequent word does not displace one whose keys were visited: så and sa.
constexpr float kBaseKeyWeight = 0.05F;

}  // namespace

std::vector<KeyTarget> computeKeyTargets(const Layout& layout) {
  std::vector<KeyTarget> targets;
  targets.reserve(layout.keys().size());
  for (const Key& key : layout.keys()) {
    const Vec2 halfSize = layout.toPitches(key.rect.halfSize);
    targets.push_back({layout.toPitches(key.rect.center),
                       {std::max(halfSize.x - 0.5F, 0.0F), std::max(halfSize.y - 0.5F, 0.0F)}});
  }
  return targets;
}

KeyMap::KeyMap(const Layout& layout, std::span<const Letter> alphabet)
    : targets_(computeKeyTargets(layout)), keyOffsets_{0} {
  std::multimap<char32_t, std::uint16_t> keysByLetter;
  for (std::size_t key = 0; key < layout.keys().size(); ++key) {
    for (const char32_t letter : layout.keys()[key].letters) keysByLetter.emplace(letter, key);
    hasMultiLetterKeys_ |= layout.keys()[key].letters.size() > 1;
  }
  const auto addKeys = [&](char32_t letter, float weight) {
    for (auto [entry, end] = keysByLetter.equal_range(letter); entry != end; ++entry) {
      const auto symbolKeys = std::span(weightedKeys_).subspan(keyOffsets_.back());
      if (!std::ranges::contains(symbolKeys, entry->second, &WeightedKey::keyIndex)) {
        weightedKeys_.push_back({entry->second, weight});
      }
    }
  };
  for (const Letter& letter : alphabet) {
    addKeys(letter.folded, 1);
    const bool hasOwnKey = keysByLetter.contains(letter.folded);
    addKeys(letter.base, hasOwnKey ? kBaseKeyWeight : 1);
    if (!hasOwnKey) {
      const std::size_t keyCount = weightedKeys_.size();
      for (const char32_t fallback : listFallbackLetters(letter.folded, letter.base))
        addKeys(fallback, 1);
      hasMultiLetterKeys_ |= weightedKeys_.size() > keyCount;
    } else if (isSkippableMark(letter.folded)) {
      marksWithKey_ += letter.folded;
      markSymbols_.push_back(static_cast<Symbol>(primaryKeys_.size()));
    }
    const bool hasKey = weightedKeys_.size() > keyOffsets_.back();
    primaryKeys_.push_back(hasKey
                               ? weightedKeys_[keyOffsets_.back()].keyIndex
                               : static_cast<std::uint32_t>(targets_.size() + primaryKeys_.size()));
    keyOffsets_.push_back(static_cast<std::uint32_t>(weightedKeys_.size()));
  }
}

int KeyMap::countSkippedMarks(std::string_view spelling, std::span<const Symbol> path) const {
  if (marksWithKey_.empty()) return 0;
  int count = 0;
  for (auto next = spelling.begin(); next != spelling.end();)
    count += marksWithKey_.contains(utf8::unchecked::next(next)) ? 1 : 0;
  for (const Symbol symbol : path) count -= std::ranges::contains(markSymbols_, symbol) ? 1 : 0;
  return count;
}

}  // namespace anyswipe
