#include "core/layout_tools/formats/export.h"

#include <random>

#include "core/layout/layout_json.h"
#include "tests/core/layout_tools/formats/test_helpers.h"

namespace anyswipe {
namespace {

using test::computeMaxDisplacement;
using test::importLayoutText;
using test::loadBuiltInLayout;
using test::throwsError;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

ExportedLayout exportLayoutAs(const Layout& layout, std::string_view format) {
  return exportLayout(layout, format, getNativeFormatServices());
}

/// Returns rows of equally sized keys from several scripts, with gaps. The last row has margins for
/// shift and delete.
Layout generateGridLayout(std::mt19937& random) {
  std::u32string letters = U"abcdefghijklmnopqrstuvwxyzéñßøабвгдежзиклмнопαβγδεשלוםあいうえお𐑐𐑑'";
  std::ranges::shuffle(letters, random);
  const int rowCount = 3 + static_cast<int>(random() % 3);
  const int columnCount = 8 + static_cast<int>(random() % 4);
  const Vec2 size{1 / static_cast<float>(columnCount), 1 / static_cast<float>(rowCount)};
  std::vector<Key> keys;
  for (int row = 0; row < rowCount; ++row) {
    const float margin = row == rowCount - 1 ? 2 : static_cast<float>(random() % 3) / 2;
    for (int i = 0; i < columnCount - static_cast<int>(2 * margin); ++i) {
      if (i % 2 == 1 && random() % 4 == 0) continue;
      const Vec2 center{(margin + static_cast<float>(i) + 0.5F) * size.x,
                        (static_cast<float>(row) + 0.5F) * size.y};
      keys.push_back({{letters[keys.size()]}, {center, size * 0.5F}});
    }
  }
  return Layout(std::move(keys));
}

TEST(Export, GridLayoutsRoundTrip) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const Layout layout = generateGridLayout(random);
    for (const std::string_view format : {"json", "futo", "heliboard"}) {
      const ExportedLayout file = exportLayoutAs(layout, format);
      const Layout reimported = importLayoutText(file.text).layout;
      ASSERT_EQ(test::getLabels(reimported), test::getLabels(layout)) << file.text;
      ASSERT_LT(computeMaxDisplacement(layout, reimported), 0.05F) << "seed " << seed << '\n'
                                                                   << file.text;
    }
  }
}

TEST(Export, QwertyUsesPlainForm) {
  EXPECT_THAT(exportLayoutAs(loadBuiltInLayout("qwerty"), "futo").text,
              testing::EndsWith(R"(  - letters: ["z", "x", "c", "v", "b", "n", "m"])"
                                "\n"));
  const ExportedLayout text = exportLayoutAs(loadBuiltInLayout("qwerty"), "heliboard");
  EXPECT_EQ(text.extension, ".txt");
  EXPECT_THAT(text.text, HasSubstr("o\np\n\na\ns\n"));
}

TEST(Export, KasrozKeepsKeyPositionsInFutoAndHeliBoard) {
  const Layout kasroz = loadBuiltInLayout("kasroz");
  for (const std::string_view format : {"futo", "heliboard"}) {
    const ExportedLayout file = exportLayoutAs(kasroz, format);
    EXPECT_LT(computeMaxDisplacement(kasroz, importLayoutText(file.text).layout), 0.05F);
    EXPECT_THAT(file.notes, Not(Contains(HasSubstr("cannot place"))));
  }
}

TEST(Export, NotesReportLostInformation) {
  const Layout full = importLayoutText("abcdefgh\nijklmna;", {.format = "rows"}).layout;
  const std::vector<std::string> notes = exportLayoutAs(full, "heliboard").notes;
  EXPECT_THAT(notes, Contains(HasSubstr("cannot place every key")));
  EXPECT_THAT(notes, Contains(HasSubstr("a repeated letter")));
  EXPECT_THAT(exportLayoutAs(loadBuiltInLayout("dvorak"), "futo").notes,
              Contains(HasSubstr("but not swiped")));
}

TEST(Export, RejectsTooManyRowsAndUnknownFormat) {
  const Layout tall = importLayoutText("a\nb\nc\nd\ne\nf\ng\nh\ni", {.format = "rows"}).layout;
  EXPECT_THAT([&] { exportLayoutAs(tall, "futo"); }, throwsError("at most 8 rows"));
  EXPECT_THAT([&] { exportLayoutAs(tall, "pdf"); },
              throwsError("expected json, futo, heliboard or svg"));
}

TEST(Export, EscapesTitle) {
  const Layout qwerty = loadBuiltInLayout("qwerty");
  LayoutInfo info = qwerty.info();
  info.title = "</title><script>\"&\nrows: x";
  const Layout layout({qwerty.keys().begin(), qwerty.keys().end()}, info);
  EXPECT_EQ(importLayoutText(exportLayoutAs(layout, "futo").text).layout.info().title, info.title);

  const std::string svg = exportLayoutAs(layout, "svg").text;
  DocumentBuilder builder;
  getNativeFormatServices().markupParser.readXml(svg, builder);
  const Node root = std::move(builder).finish();
  EXPECT_EQ(root.find("script"), nullptr);
  EXPECT_EQ(std::ranges::count(root.children, "text", &Node::name),
            layout.keys().size() + info.functionKeys.size());
}

}  // namespace
}  // namespace anyswipe
