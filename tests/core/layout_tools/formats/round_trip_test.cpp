#include <random>

#include "core/layout/layout_json.h"
#include "core/layout_tools/formats/export.h"
#include "native/files.h"
#include "tests/core/layout_tools/formats/test_helpers.h"

namespace anyswipe {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// As a fraction of the keyboard's size.
constexpr float kRoundTripTolerance = 0.02F;

ExportedLayout exportAs(const Layout& layout, std::string_view format) {
  return exportLayout(layout, format, getNativeFormatServices());
}

Layout importRows(std::string_view rows) {
  return test::importLayoutText(rows, {.format = "rows"}).layout;
}

Layout replaceKeys(const Layout& layout, auto editKeys) {
  std::vector<Key> keys(layout.keys().begin(), layout.keys().end());
  LayoutInfo info = layout.info();
  editKeys(keys, info.functionKeys);
  return Layout(std::move(keys), std::move(info));
}

std::vector<std::pair<std::string, KeyRect>> listNamedKeys(const Layout& layout) {
  std::vector<std::pair<std::string, KeyRect>> keys;
  for (const Key& key : layout.keys()) keys.emplace_back("letter " + toUtf8(key.letters), key.rect);
  for (const FunctionKey& key : layout.info().functionKeys) {
    keys.emplace_back(key.action + ' ' + key.text, key.rect);
  }
  return keys;
}

/// Returns the keys of either layout that have no counterpart with all four edges within the
/// tolerance.
std::vector<std::string> findUnmatchedKeys(const Layout& expected, const Layout& actual) {
  auto candidates = listNamedKeys(actual);
  std::vector<std::string> unmatched;
  for (const auto& [name, rect] : listNamedKeys(expected)) {
    const auto match = std::ranges::find_if(candidates, [&](const auto& candidate) {
      const Vec2 centerOffset = candidate.second.center - rect.center;
      const Vec2 sizeChange = candidate.second.halfSize - rect.halfSize;
      return candidate.first == name &&
             std::max(std::abs(centerOffset.x) + std::abs(sizeChange.x),
                      std::abs(centerOffset.y) + std::abs(sizeChange.y)) <= kRoundTripTolerance;
    });
    if (match == candidates.end()) {
      unmatched.push_back("missing " + name);
    } else {
      candidates.erase(match);
    }
  }
  for (const auto& [name, rect] : candidates) unmatched.push_back("unexpected " + name);
  return unmatched;
}

std::vector<std::string> findRoundTripErrors(const Layout& layout, std::string_view format) {
  return findUnmatchedKeys(layout, test::importLayoutText(exportAs(layout, format).text).layout);
}

/// Returns rows of random heights, with keys and gaps of random widths, function keys at any
/// position, repeated keys and secondary letters.
Layout generateIrregularLayout(unsigned seed) {
  std::mt19937 random(seed);
  const auto sampleUniform = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 1001) / 1000;
  };
  std::u32string letters = U"abcdefghijklmnopqrstuvwxyzщыэиабвгджзклαβγδεשלוםকমনあいう𐑐𐑑'";
  std::ranges::shuffle(letters, random);
  std::u32string secondaryLetters = U"éñßøъёїґ";
  const std::vector<FunctionKey> functionKeys{
      {"shift", {}},     {"backspace", {}},    {"space", {}},      {"enter", {}},
      {"symbols", {}},   {"comma", {}},        {"period", {}},     {"text", {}, "$x"},
      {"text", {}, "|"}, {"text", {}, "\\"},   {"text", {}, "!?"}, {"text", {}, "'"},
      {"text", {}, "~"}, {"text", {}, "space"}};

  const int rowCount = 2 + static_cast<int>(random() % 4);
  const bool hasEqualHeights = random() % 2 == 0;
  // One width, four similar widths, or more widths than a FUTO file can name.
  std::vector<float> widthFactors(std::array{1, 4, 50}[random() % 3]);
  for (float& factor : widthFactors) {
    factor = widthFactors.size() == 4 ? sampleUniform(0.9F, 1) : sampleUniform(0.6F, 1.4F);
  }
  const float meanWidth = 1 / static_cast<float>(5 + random() % 8);
  std::vector<Key> keys;
  LayoutInfo info;
  info.language = std::array{"", "uk", "be", "eo", "de"}[random() % 5];
  float top = 0;
  for (int row = 0; row < rowCount; ++row) {
    if (row > 0 && row < 4 && random() % 6 == 0) top += sampleUniform(0.02F, 0.6F);
    const float height = hasEqualHeights ? 1 : sampleUniform(0.6F, 1.5F);
    float left = random() % 2 == 0 ? 0 : sampleUniform(0, 0.08F);
    for (int column = 0;; ++column) {
      const float width = meanWidth * widthFactors[random() % widthFactors.size()];
      if (left + width > 1) break;
      const KeyRect rect{{left + width / 2, top + height / 2}, {width / 2, height / 2}};
      const unsigned kind = column < 3 ? 0 : random() % 10;
      if (kind < 6) {
        const bool repeats = kind == 5 && random() % 4 == 0;
        Key key{{repeats ? keys.back().letters[0] : letters[keys.size() % letters.size()]}, rect};
        if (kind == 4 && !secondaryLetters.empty()) {
          key.letters += secondaryLetters.back();
          secondaryLetters.pop_back();
        }
        keys.push_back(key);
      } else if (kind < 9) {
        info.functionKeys.push_back(functionKeys[random() % functionKeys.size()]);
        info.functionKeys.back().rect = rect;
      }
      left += width;
    }
    top += height;
  }
  const auto normalize = [&](KeyRect& rect) {
    rect.center.y /= top;
    rect.halfSize.y /= top;
  };
  for (Key& key : keys) normalize(key.rect);
  for (FunctionKey& key : info.functionKeys) normalize(key.rect);
  return Layout(std::move(keys), std::move(info));
}

TEST(FutoRoundTrip, KeepsEveryKeyOfEveryRealFile) {
  SKIP_WITHOUT_DATA();
  int importedCount = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(
           test::getTestDataDirectory() / "layout-files")) {
    if (!file.is_regular_file()) continue;
    std::optional<Layout> layout;
    try {
      layout = test::importLayoutText(readFile(file)).layout;
    } catch (const Error&) {
      continue;
    }
    ++importedCount;
    EXPECT_THAT(findRoundTripErrors(*layout, "futo"), IsEmpty()) << file;
  }
  EXPECT_GE(importedCount, 243);
}

TEST(FutoRoundTrip, KeepsEveryKeyOfTheBuiltInLayouts) {
  for (const auto& file :
       std::filesystem::directory_iterator(test::getSourceDirectory() / "layouts")) {
    const Layout layout = test::importLayoutText(readFile(file)).layout;
    // FUTO Keyboard does not swipe over punctuation, which an export notes.
    const Layout expected = replaceKeys(layout, [](auto& keys, auto& functionKeys) {
      std::erase_if(keys, [&](const Key& key) {
        if (key.letters != U"," && key.letters != U".") return false;
        functionKeys.push_back({key.letters == U"," ? "comma" : "period", key.rect});
        return true;
      });
    });
    const Layout actual = test::importLayoutText(exportAs(layout, "futo").text).layout;
    EXPECT_THAT(findUnmatchedKeys(expected, actual), IsEmpty()) << file;
  }
}

TEST(FutoRoundTrip, KeepsEveryKeyOfGeneratedLayouts) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Layout layout = generateIrregularLayout(seed);
    ASSERT_THAT(findRoundTripErrors(layout, "futo"), IsEmpty())
        << "seed " << seed << '\n'
        << writeLayoutJson(layout) << exportAs(layout, "futo").text;
  }
}

Layout swapShiftAndBackspace(const Layout& layout) {
  return replaceKeys(layout, [](auto& /*keys*/, auto& functionKeys) {
    std::swap(functionKeys[0].action, functionKeys[1].action);
  });
}

TEST(FutoRoundTrip, KeepsSwappedShiftAndBackspace) {
  EXPECT_THAT(findRoundTripErrors(swapShiftAndBackspace(test::loadBuiltInLayout("qwerty")), "futo"),
              IsEmpty());
}

TEST(RoundTrip, KeepsAnAccentedSecondaryLetterOnAnyKey) {
  for (const std::size_t keyIndex : {2, 20}) {
    const Layout layout = replaceKeys(test::loadBuiltInLayout("qwerty"),
                                      [&](auto& keys, auto&) { keys[keyIndex].letters += U'é'; });
    EXPECT_THAT(findRoundTripErrors(layout, "futo"), IsEmpty());
    EXPECT_THAT(findRoundTripErrors(layout, "heliboard"), IsEmpty());
  }
}

TEST(FutoExport, AddsNoBottomRowToACompleteKeyboard) {
  const Layout layout =
      replaceKeys(test::loadBuiltInLayout("kasroz"), [](auto&, auto& functionKeys) {
        functionKeys.push_back({"symbols", {{0.125F, 0.9F}, {0.125F, 0.1F}}});
      });
  const ExportedLayout file = exportAs(layout, "futo");
  EXPECT_THAT(file.text, Not(HasSubstr("$space")));
  EXPECT_THAT(file.notes, Not(Contains(HasSubstr("bottom row"))));
  EXPECT_THAT(findRoundTripErrors(layout, "futo"), IsEmpty());
  EXPECT_THAT(exportAs(test::loadBuiltInLayout("kasroz"), "futo").notes,
              Contains(HasSubstr("bottom row")));
}

TEST(FutoExport, LeavesAUsableSpaceBarForAnyColumnCount) {
  const std::string letters = "abcdefghijklmnopqrstuvwxyz";
  for (std::size_t columnCount = 3; columnCount <= 13; ++columnCount) {
    const Layout layout =
        importRows(letters.substr(0, columnCount) + '\n' + letters.substr(13, columnCount));
    std::string text = exportAs(layout, "futo").text;
    // Replacing the comma by a letter prevents the import from cropping the bottom row.
    text.replace(text.rfind(R"(spec: ",")"), 9, R"(spec: "ж")");
    const std::vector<FunctionKey> keys = test::importLayoutText(text).layout.info().functionKeys;
    const auto space = std::ranges::find(keys, "space", &FunctionKey::action);
    ASSERT_NE(space, keys.end()) << text;
    EXPECT_GE(2 * space->rect.halfSize.x, 0.39F) << text;
    for (const char* action : {"shift", "backspace", "enter", "symbols"}) {
      EXPECT_TRUE(std::ranges::contains(keys, action, &FunctionKey::action)) << text;
    }
  }
}

TEST(FutoExport, KeepsItsLettersInAnyLanguageOfTheApp) {
  for (const char* name : {"jcuken", "qwerty", "kasroz"}) {
    const Layout layout = test::loadBuiltInLayout(name);
    const std::string text = exportAs(layout, "futo").text;
    EXPECT_THAT(text, HasSubstr("useKeySpecShortcut: false"));
    for (const char* language : {"uk", "be", "eo"}) {
      EXPECT_THAT(
          findUnmatchedKeys(layout, test::importLayoutText(text, {.language = language}).layout),
          IsEmpty());
    }
  }
}

TEST(HeliBoardExport, RejectsTooManyRowsOrKeysPerRow) {
  EXPECT_THAT([] { exportAs(importRows("a\nb\nc\nd\ne\nf\ng\nh\ni"), "heliboard"); },
              test::throwsError("it has 9 rows, and the app takes at most 8"));
  EXPECT_THAT([] { exportAs(importRows("abcdefghijklmnopqrstu\nvwx"), "heliboard"); },
              test::throwsError("row 1 has 21 keys and gaps"));
}

TEST(HeliBoardExport, TruncatesALongLabelButNotItsText) {
  const Layout longLabel = replaceKeys(test::loadBuiltInLayout("qwerty"), [](auto&, auto& keys) {
    keys[0] = {"text", keys[0].rect, std::string(21, '-')};
  });
  const std::string text = exportAs(longLabel, "heliboard").text;
  EXPECT_THAT(text, HasSubstr("---------…|"));
  EXPECT_TRUE(std::ranges::contains(test::importLayoutText(text).layout.info().functionKeys,
                                    std::string(21, '-'), &FunctionKey::text));
}

TEST(HeliBoardExport, OmitsGapsThatExceedTheRowLimit) {
  const ExportedLayout file = exportAs(importRows("a_b_c_d_e_f_g_h_i_j_k_l\nmnopq"), "heliboard");
  EXPECT_EQ(file.extension, ".txt");
  EXPECT_THAT(file.notes, Contains(AllOf(HasSubstr("gaps are left out"), HasSubstr("23 keys"))));
}

TEST(HeliBoardExport, NotesListSecondaryLettersOverThePopupLimit) {
  const Layout layout = replaceKeys(test::loadBuiltInLayout("qwerty"), [](auto& keys, auto&) {
    keys[0].letters += U"абвгдежзийклмнопрстуфх";
  });
  const ExportedLayout file = exportAs(layout, "heliboard");
  EXPECT_THAT(file.text, Not(HasSubstr("ф")));
  EXPECT_THAT(file.notes, Contains(AllOf(HasSubstr("do not stay"), HasSubstr(": ф х."))));
}

TEST(HeliBoardExport, KeepsTheLettersOfCaselessAndWideLayoutsInPosition) {
  for (const char* name : {"persian", "jcuken", "turkish", "german", "dvorak"}) {
    const Layout layout = test::loadBuiltInLayout(name);
    EXPECT_THAT(exportAs(layout, "heliboard").notes, Not(Contains(HasSubstr("cannot place"))))
        << name;
  }
  const Layout persian = test::loadBuiltInLayout("persian");
  const Layout actual = test::importLayoutText(exportAs(persian, "heliboard").text).layout;
  EXPECT_LT(test::computeMaxDisplacement(persian, actual), 0.05F);
  EXPECT_FALSE(std::ranges::contains(actual.info().functionKeys, "shift", &FunctionKey::action));
}

TEST(Export, NotesListMovedAndOmittedFunctionKeys) {
  const Layout qwerty = test::loadBuiltInLayout("qwerty");
  EXPECT_THAT(exportAs(swapShiftAndBackspace(qwerty), "heliboard").notes,
              Contains(HasSubstr("moves or resizes these keys: backspace shift")));
  const Layout withEmoji =
      replaceKeys(qwerty, [](auto&, auto& functionKeys) { functionKeys[0].action = "emoji"; });
  for (const char* format : {"futo", "heliboard"}) {
    EXPECT_THAT(exportAs(withEmoji, format).notes,
                Contains(AllOf(HasSubstr("left out"), HasSubstr("emoji"))));
  }
}

}  // namespace
}  // namespace anyswipe
