#include "core/simulation/random_layout.h"

#include <array>
#include <utility>

namespace anyswipe {

Layout makeRandomLayout(std::u32string letters, Random& random) {
  constexpr std::array kRowCountChoices{2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 8};
  const int rowCount = kRowCountChoices[random.uniformIndex(kRowCountChoices.size())];
  const int slotCount = static_cast<int>(letters.size() + random.uniformIndex(4));
  const int columnCount = (slotCount + rowCount - 1) / rowCount;
  const float stagger = 0.25F * static_cast<float>(random.uniformIndex(3));
  const float splitGap = random.bernoulli(0.12F) ? random.uniform(0.5F, 3) : 0;
  const Vec2 size{static_cast<float>(columnCount) + stagger + splitGap,
                  static_cast<float>(rowCount)};

  constexpr char32_t kEmptySlot = 0;
  letters.resize(static_cast<std::size_t>(rowCount) * columnCount, kEmptySlot);
  for (std::size_t i = letters.size(); i > 1; --i) {
    std::swap(letters[i - 1], letters[random.uniformIndex(i)]);
  }

  std::vector<Key> keys;
  for (int slot = 0; slot < rowCount * columnCount; ++slot) {
    if (letters[slot] == kEmptySlot) continue;
    const int row = slot / columnCount;
    const int column = slot % columnCount;
    const float x = static_cast<float>(column) + (row % 2 == 1 ? stagger : 0) +
                    (2 * column >= columnCount ? splitGap : 0);
    keys.push_back({{letters[slot]},
                    {{(x + 0.5F) / size.x, (static_cast<float>(row) + 0.5F) / size.y},
                     {0.5F / size.x, 0.5F / size.y}}});
  }
  LayoutInfo info;
  info.name = "random";
  info.aspect = size.x / (size.y * random.uniform(0.85F, 1.7F));
  return Layout(std::move(keys), std::move(info));
}

}  // namespace anyswipe
