#include <fmt/format.h>

#include <set>

#include "core/layout/layout_json.h"
#include "native/files.h"
#include "tests/core/layout_tools/formats/test_helpers.h"

namespace anyswipe {
namespace {

using test::computeMaxDisplacement;
using test::findKey;
using test::getLabels;
using test::importLayoutText;
using test::throwsError;
using testing::Contains;
using testing::HasSubstr;

constexpr float kCoordinateTolerance = 1e-3F;
constexpr std::string_view kFutoQwerty = R"(name: Plain
rows:
  - letters: q w e r t y u i o p
  - letters: [a, s, d, f, g, h, j, k, l]
  - letters: z x c v b n m
)";

/// Formats the QWERTY letters. `keyFormat` is a format string that takes a letter and its code
/// point.
std::string formatQwerty(std::string_view keyFormat, std::string_view keySeparator,
                         std::string_view rowSeparator) {
  std::string text;
  bool startsRow = true;
  for (const char letter : std::string_view("qwertyuiop/asdfghjkl/zxcvbnm")) {
    if (letter == '/') {
      text += rowSeparator;
    } else {
      const int code = static_cast<unsigned char>(letter);
      text += std::string(startsRow ? "" : keySeparator) +
              fmt::format(fmt::runtime(keyFormat), letter, code);
    }
    startsRow = letter == '/';
  }
  return text;
}

TEST(Import, DetectsEachFormatFromContentAndParsesQwerty) {
  const std::string unexpectedKeyboardRows = formatQwerty(R"(<key c="{}"/>)", "", "</row><row>");
  const std::vector<std::pair<std::string, std::string>> files = {
      {"futo", std::string(kFutoQwerty)},
      {"heliboard", formatQwerty("{}", "\n", "\n\n")},
      {"heliboard", "// comment\n[[" + formatQwerty(R"({{"label": "{}"}})", ",", "],[") + ",]]"},
      {"florisboard", "[[" + formatQwerty(R"({{"label": "{}", "code": {}}})", ",", "],[") + "]]"},
      {"json", writeLayoutJson(test::loadBuiltInLayout("qwerty"))}};
  for (const auto& [format, text] : files) {
    const ImportedLayout file = importLayoutText(text);
    EXPECT_EQ(file.format, format);
    EXPECT_LT(computeMaxDisplacement(test::loadBuiltInLayout("qwerty"), file.layout), 0.06F)
        << text;
  }
  const ImportedLayout xml =
      importLayoutText("<keyboard><row>" + unexpectedKeyboardRows + "</row></keyboard>");
  EXPECT_EQ(xml.format, "unexpected");
  EXPECT_NEAR(findKey(xml.layout, U'z').rect.center.x, 0.05F, kCoordinateTolerance)
      << "rows are left-aligned";
}

TEST(Import, AcceptsByteOrderMarkCrLineEndingsAndMarkdownFence) {
  const std::string expected = writeLayoutJson(importLayoutText(kFutoQwerty).layout);
  std::string withCrLineEndings(kFutoQwerty);
  std::ranges::replace(withCrLineEndings, '\n', '\r');
  for (const std::string& text : {"\xEF\xBB\xBF" + std::string(kFutoQwerty), withCrLineEndings,
                                  "```yaml\n" + std::string(kFutoQwerty) + "```\n"}) {
    EXPECT_EQ(writeLayoutJson(importLayoutText(text).layout), expected);
  }
}

TEST(Import, FutoAppliesCustomWidthsAndLanguageDependentLetters) {
  const std::string_view text = R"(name: Wide
overrideWidths: {Custom1: 0.4}
rows:
  - letters: [{type: base, spec: a, attributes: {width: Custom1}}, [b, ж], $gap, "!text/keyspec_nordic_row2_10"]
  - letters: [{type: case, normal: c, shifted: C}, d, ʼ, "'", ch]
  - bottom: $symbols e $space $enter
)";
  const ImportedLayout file = importLayoutText(text, {.language = "nb"});
  EXPECT_EQ(getLabels(file.layout), "abøcd'e");
  EXPECT_NEAR(findKey(file.layout, U'a').rect.halfSize.x, 0.2F, kCoordinateTolerance);
  EXPECT_EQ(findKey(file.layout, U'b').letters, U"bж");
  EXPECT_THAT(file.notes, Contains(HasSubstr("tapped, but not swiped: ch")));
  EXPECT_EQ(getLabels(importLayoutText(text).layout), "aböcd'e");
}

TEST(Import, HeliBoardPutsALastRowOfTwoBesideTheSpaceBar) {
  const Layout layout = importLayoutText("a\nb\nc\n\nd\ne\nf\n\nq\nz\n").layout;
  EXPECT_NEAR(findKey(layout, U'q').rect.center.x, 0.2F, kCoordinateTolerance);
  EXPECT_NEAR(findKey(layout, U'z').rect.center.x, 0.8F, kCoordinateTolerance);
}

TEST(Import, UnexpectedKeyboardKeepsGapsWidthsAndCornerLetters) {
  const Layout layout = importLayoutText(R"(<keyboard name="A &amp; B">
    <row><key key0="a" shift="1"/><key key0="b" width="2" key3="ж" key4="loc ф"/><key c="c"/></row>
    <row height="2"><key c="d"/><key c="e"/><key c="f"/><key c="backspace"/></row></keyboard>)")
                            .layout;
  EXPECT_EQ(layout.info().title, "A & B");
  EXPECT_NEAR(findKey(layout, U'b').rect.center.x, 0.6F, kCoordinateTolerance);
  EXPECT_NEAR(findKey(layout, U'd').rect.halfSize.y, 1 / 3.0F, kCoordinateTolerance);
  EXPECT_EQ(findKey(layout, U'b').letters, U"bж");
}

TEST(Import, KleRawDataIsCroppedToLetterKeys) {
  const ImportedLayout file = importLayoutText(R"({name: "Raw"},
["Esc", "!\n1", "F1"],
[{w: 1.5}, "Tab", "<b>Q</b>", "W<br>Ц", "&Eacute;", {d: true}, "X", "&#82;"],
[{x: 1.75}, "A\n\n\nShift", "S", ":\n;"])");
  EXPECT_EQ(file.format, "kle");
  EXPECT_EQ(getLabels(file.layout), "qwéras");
  EXPECT_EQ(findKey(file.layout, U'w').letters, U"wц");
  EXPECT_NEAR(findKey(file.layout, U'a').rect.center.x, 0.75F / 5, kCoordinateTolerance);
  EXPECT_EQ(file.layout.info().aspect, 2.5F);
  EXPECT_EQ(file.layout.info().functionKeys.at(0).text, ";");
}

TEST(Import, KleKeysRotateAroundPivot) {
  const ImportedLayout file =
      importLayoutText(R"([["A", "B", "C", "D"], [{"r": 90, "rx": 4, "ry": 1}, "E", "F"]])");
  // A clockwise rotation by 90 degrees puts E and F in a column below D.
  EXPECT_NEAR(findKey(file.layout, U'f').rect.center.x, 3.5F / 4, kCoordinateTolerance);
  EXPECT_NEAR(findKey(file.layout, U'f').rect.center.y, 2.5F / 3, kCoordinateTolerance);
  EXPECT_THAT(file.notes, Contains(HasSubstr("upright")));
}

TEST(Import, RowsFormatCentersRowsAndSupportsGaps) {
  const Layout layout = importLayoutText("AB_CD\n\ne f g", {.format = "rows"}).layout;
  EXPECT_EQ(getLabels(layout), "abcdefg");
  EXPECT_NEAR(findKey(layout, U'c').rect.center.x, 0.7F, kCoordinateTolerance);
  EXPECT_NEAR(findKey(layout, U'f').rect.center.x, 0.5F, kCoordinateTolerance);
}

TEST(Import, TurkishCapitalsDistinguishDottedAndDotlessI) {
  EXPECT_EQ(getLabels(importLayoutText("UI\nŞI\u0307", {.format = "rows"}).layout), "uışi");
  EXPECT_EQ(getLabels(importLayoutText("UI\nŞO", {.format = "rows"}).layout), "uişo");
  EXPECT_EQ(getLabels(importLayoutText("rows:\n  - letters: A B C D I İ").layout), "abcdıi");
  EXPECT_EQ(getLabels(importLayoutText(R"([["A", "B", "C", "D", "I", "İ"]])").layout), "abcdıi");
  const std::string_view json = R"({"keys": [
      {"letter": "I", "cx": 0.25, "cy": 0.5, "rx": 0.25, "ry": 0.5},
      {"letter": "İ", "cx": 0.75, "cy": 0.5, "rx": 0.25, "ry": 0.5}]})";
  EXPECT_EQ(getLabels(importLayoutText(json).layout), "ıi");
}

TEST(Import, InvalidFileErrorReportsLineAndRemedy) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"name: x\nrows:\n  - leters: a b\n", "line 3: a row must start with \"letters:\""},
      {"name: x\nrows:\n  - letters: [a, $shfit]\n", "line 3: there is no kind of key called"},
      {"name: x\nrows:\n  - letters: [{type: flick}]\n", "line 3: the layout cannot be swiped"},
      {"name: x\nrows:\n  - letters: 1 2 3 4 5 6 a\n", "only 1 of its keys"},
      {"[[\n{\"label\": \"a\"}\n{\"label\": \"b\"}]]", "line 3: this is not valid JSON"},
      {"[[\"A\",\n{\"r\": 5}, \"B\"]]", "line 2: r, rx and ry may be set only at the start"},
      {"{\"keys\": [\n{\"cx\": 0.5}]}", "line 2: key 1 has no \"letter\""},
      {"<keyboard>\n<row><key c=\"&\"/></row></keyboard>", "line 2: this is not valid XML"},
      {"<html>\n</html>", "line 1: the only XML that can be imported"},
      {"a\nb\nhello there\n", "line 3: \"hello\" fits no known layout format"},
      {"k a s r\no z b c\nd e f g\nh i j l\nm n p q\nt u v w", "from the format \"rows\""},
      {"rows:\n  - letters: a b c d e f\nrows:\n  - letters: g", "line 4: a second list"},
      {"\xFF\xFE", "not UTF-8"},
      {" \n", "the file is empty"}};
  for (const auto& testCase : cases)
    EXPECT_THAT([&] { importLayoutText(testCase.first); }, throwsError(testCase.second));
}

TEST(Import, RejectsFilesThatExceedSizeOrNestingLimits) {
  std::string aliasBomb = "name: &a0 x\n";
  for (int i = 0; i < 40; ++i) aliasBomb += fmt::format("k{1}: &a{1} [*a{0}, *a{0}]\n", i, i + 1);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {aliasBomb, "expands to more than the limit"},
      {"rows: &a [*a]", "deeper than the limit of 64"},
      {"rows: " + std::string(100'000, '['), "deeper than the limit of 64"},
      {std::string(100'000, '['), "deeper than the limit of 64"},
      {"<!DOCTYPE k [<!ENTITY a 'b'>]><keyboard/>", "entities of its own are not read"},
      {std::string(1'000'001, 'a'), "limit of 1 MB"}};
  for (const auto& testCase : cases)
    EXPECT_THAT([&] { importLayoutText(testCase.first); }, throwsError(testCase.second));
}

TEST(Import, FutoFilesMatchDatasetKeyPositions) {
  SKIP_WITHOUT_DATA();
  for (const std::string name : {"qwerty", "dvorak", "german", "clearflow", "kasroz", "azerty",
                                 "qwertz", "spanish", "toki_pona"}) {
    const auto importFile = [](const std::string& path) {
      return importLayoutText(readFile(test::getTestDataDirectory() / path)).layout;
    };
    const Layout dataset = importFile("futo-layouts/" + name + ".json");
    const Layout actual = importFile("layout-files/futo-yaml/" + name + ".yaml");
    EXPECT_EQ(actual.keys().size(), dataset.keys().size()) << name;
    EXPECT_LT(computeMaxDisplacement(dataset, actual), 0.05F) << name;
  }
}

TEST(Import, ImportsEveryRealFileExceptUnswipeableLayouts) {
  SKIP_WITHOUT_DATA();
  std::set<std::string> rejected;
  for (const auto& app : {"futo-yaml", "heliboard", "florisboard", "unexpected-keyboard"}) {
    for (const auto& file :
         std::filesystem::directory_iterator(test::getTestDataDirectory() / "layout-files" / app)) {
      try {
        EXPECT_GE(importLayoutText(readFile(file)).layout.keys().size(), 14U) << file;
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr("cannot be swiped")) << file;
        rejected.insert(file.path().stem());
      }
    }
  }
  EXPECT_THAT(rejected, testing::ElementsAre("clearflow_symbols", "clearflow_symbols_shift",
                                             "flick", "flick_latin", "zh_stroke"));
}

}  // namespace
}  // namespace anyswipe
