#include "core/decoder/templates/template_matcher.h"

#include <cmath>

#include "core/layout/key_map.h"
#include "core/layout/key_path.h"
#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using testing::ElementsAre;

/// Returns a polyline through the keys of `letters`.
Stroke makePolyline(std::string_view letters, const Layout& layout) {
  Stroke stroke;
  const KeyPath keyPath = computeKeyPath(toCodePoints(letters), layout).value();
  for (const Waypoint& waypoint : keyPath) {
    stroke.push_back({waypoint.position, 100 * static_cast<float>(stroke.size())});
  }
  return stroke;
}

std::vector<std::string> matchWords(const Stroke& stroke, const Layout& layout,
                                    std::vector<WordEntry> entries, std::size_t count = 1) {
  const Lexicon lexicon(std::move(entries), nativeUnicode());
  const KeyMap keys(layout, lexicon.alphabet());
  std::vector<std::string> words;
  for (const TemplateMatch& match : TemplateMatcher().match(stroke, lexicon, keys, count)) {
    EXPECT_TRUE(std::isfinite(match.geometry));
    words.emplace_back(lexicon.spelling(match.word));
  }
  return words;
}

TEST(TemplateMatcher, DecodesPolylinesOnLatinLayouts) {
  const std::vector<WordEntry> entries{{"hello", 120}, {"help", 150},  {"world", 150},
                                       {"word", 150},  {"would", 170}, {"a", 210}};
  for (const char* name : {"qwerty", "azerty", "dvorak", "colemak", "clearflow", "kasroz"}) {
    const Layout layout = test::loadBuiltInLayout(name);
    for (const char* word : {"hello", "help", "a"}) {
      EXPECT_THAT(matchWords(makePolyline(word, layout), layout, entries), ElementsAre(word))
          << name;
    }
  }
}

TEST(TemplateMatcher, FrequencyDisambiguatesOnlySimilarPaths) {
  const Layout layout = test::loadBuiltInLayout("qwerty");
  EXPECT_THAT(matchWords(makePolyline("pot", layout), layout, {{"pot", 100}, {"put", 160}}),
              ElementsAre("put"));
  EXPECT_THAT(matchWords(makePolyline("on", layout), layout, {{"on", 150}, {"in", 210}}),
              ElementsAre("on"));
  EXPECT_THAT(matchWords(makePolyline("us", layout), layout, {{"US", 160}, {"us", 150}}),
              ElementsAre("us"));
}

TEST(TemplateMatcher, WrongFirstKeyDoesNotExcludeWord) {
  const Layout layout = test::loadBuiltInLayout("qwerty");
  EXPECT_THAT(matchWords(makePolyline("deyboard", layout), layout, {{"keyboard", 100}}),
              ElementsAre("keyboard"));
  EXPECT_THAT(
      matchWords(makePolyline("leyboard", layout), layout, {{"keyboard", 100}, {"lord", 150}}),
      ElementsAre("keyboard"));
}

TEST(TemplateMatcher, AcceptsEitherDuplicateKeyAndReturnsWordOnce) {
  const auto makeKey = [](char32_t letter, float x) {
    return Key{{letter}, {{x, 0.5F}, {0.1F, 0.5F}}};
  };
  const Layout layout({makeKey(U'g', 0.1F), makeKey(U't', 0.3F), makeKey(U'o', 0.5F),
                       makeKey(U'n', 0.7F), makeKey(U'g', 0.9F)});
  for (const float x : {0.1F, 0.9F}) {
    const Stroke stroke{{layout.toPitches({x, 0.5F}), 0}, {layout.toPitches({0.5F, 0.5F}), 100}};
    EXPECT_THAT(matchWords(stroke, layout, {{"go", 100}, {"to", 120}, {"no", 120}}, 9),
                ElementsAre("go", testing::Ne("go"), testing::Ne("go")));
  }
}

TEST(TemplateMatcher, SkipsWordsThatTheLayoutCannotSpell) {
  const Layout layout = test::loadBuiltInLayout("jcuken");
  EXPECT_THAT(matchWords(makePolyline("еж", layout), layout, {{"ёж", 90}, {"hedgehog", 200}}, 5),
              ElementsAre("ёж"));
}

}  // namespace
}  // namespace anyswipe
