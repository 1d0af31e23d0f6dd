// Helpers shared by the layout format tests.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "core/layout_tools/formats/import.h"
#include "core/text/letters.h"
#include "native/markup.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {

inline ImportedLayout importLayoutText(std::string_view text, ImportOptions options = {}) {
  return importLayout(text, getNativeFormatServices(), options);
}

/// Returns the concatenated key labels, in the layout's order.
inline std::string getLabels(const Layout& layout) {
  std::u32string labels;
  for (const Key& key : layout.keys()) labels += key.letters[0];
  return toUtf8(labels);
}

inline const Key& findKey(const Layout& layout, char32_t letter) {
  for (const Key& key : layout.keys()) {
    if (key.letters[0] == letter) return key;
  }
  throw Error("no key has the letter " + toUtf8({&letter, 1}));
}

/// Returns the maximum distance on either axis, in pitches, between a letter's key centers in
/// `expected` and `actual`.
inline float computeMaxDisplacement(const Layout& expected, const Layout& actual) {
  float maxDisplacement = 0;
  for (const Key& key : expected.keys()) {
    const Vec2 offset =
        expected.toPitches(findKey(actual, key.letters[0]).rect.center - key.rect.center);
    maxDisplacement = std::max({maxDisplacement, std::abs(offset.x), std::abs(offset.y)});
  }
  return maxDisplacement;
}

}  // namespace anyswipe::test
