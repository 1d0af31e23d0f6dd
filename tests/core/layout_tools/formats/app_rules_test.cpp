// Tests the rules that each app applies to a layout file, such as adding keys for the language.
#include "core/layout/layout_json.h"
#include "native/files.h"
#include "tests/core/layout_tools/formats/test_helpers.h"

namespace anyswipe {
namespace {

using test::findKey;
using test::getLabels;
using test::importLayoutText;
using testing::Contains;
using testing::HasSubstr;

constexpr float kPositionTolerance = 1e-3F;
constexpr std::string_view kRussianRows = "йцукенгшщзх/фывапролджэ/ячсмитьбю";
constexpr std::string_view kQwertyRows = "qwertyuiop/asdfghjkl/zxcvbnm";
constexpr std::string_view kPersianRows = "ضصثقفغعهخحج/شسیبلاتنمکگ/ظطژزرذدپوچ";

/// `rows` are separated by slashes.
std::string joinKeys(std::string_view rows, std::string_view prefix, std::string_view suffix,
                     std::string_view rowSeparator) {
  std::string text;
  for (const char32_t letter : toCodePoints(rows)) {
    text += letter == U'/' ? std::string(rowSeparator)
                           : std::string(prefix) + toUtf8({&letter, 1}) + std::string(suffix);
  }
  return text;
}

std::string makeFutoFile(std::string_view rows) {
  return "name: x\nrows:\n  - letters:" + joinKeys(rows, " ", "", "\n  - letters:") + '\n';
}

std::string makeHeliBoardText(std::string_view rows) { return joinKeys(rows, "", "\n", "\n"); }

std::string makeJsonRows(std::string_view rows) {
  return "[[" + joinKeys(rows, R"({"label": ")", R"("},)", "],[") + "]]";
}

bool hasShiftKey(const Layout& layout) {
  return std::ranges::contains(layout.info().functionKeys, "shift", &FunctionKey::action);
}

TEST(FutoImport, ReplacesPlainLettersByLanguage) {
  const auto importLabels = [](const std::string& text, std::string_view language) {
    return getLabels(importLayoutText(text, {.language = language}).layout);
  };
  const std::string cyrillic = makeFutoFile("абщ/ыэи");
  EXPECT_EQ(importLabels(cyrillic, "ru"), "абщыэи");
  EXPECT_EQ(importLabels(cyrillic, "uk"), "абщієи");
  EXPECT_EQ(importLabels(cyrillic, "BE-by"), "абўыэі");
  EXPECT_EQ(importLabels(cyrillic + "languages: uk ru\n", ""), "абщієи");
  EXPECT_EQ(importLabels(makeFutoFile("abq/wxy"), "eo"), "abŝĝĉŭ");
  EXPECT_THAT(importLayoutText(cyrillic, {.language = "uk"}).notes, Contains(HasSubstr("\"uk\"")));
}

TEST(FutoImport, InheritsUseKeySpecShortcutExceptInTheBottomRow) {
  const std::string_view text = R"(name: x
attributes: {useKeySpecShortcut: false}
rows:
  - letters: [а, б, в, ы, {type: base, spec: ы, attributes: {useKeySpecShortcut: true}}]
  - bottom: э $space
)";
  EXPECT_EQ(getLabels(importLayoutText(text, {.language = "uk"}).layout), "абвыіє");
}

TEST(LanguageLetters, AreAddedToTheKeyOfTheirBaseLetter) {
  const ImportedLayout russian = importLayoutText(makeFutoFile(kRussianRows) + "languages: ru\n");
  EXPECT_EQ(findKey(russian.layout, U'ь').letters, U"ьъ");
  EXPECT_EQ(findKey(russian.layout, U'е').letters, U"её");
  EXPECT_THAT(russian.notes, Contains(HasSubstr("added to related keys: ъ ё.")));

  const Layout kazakh = importLayoutText(makeFutoFile(kRussianRows), {.language = "kk"}).layout;
  EXPECT_EQ(findKey(kazakh, U'к').letters, U"кқ");
  EXPECT_EQ(
      findKey(importLayoutText(makeFutoFile(kQwertyRows), {.language = "de"}).layout, U'u').letters,
      U"uü");
  const Layout spanish =
      importLayoutText(makeJsonRows(kQwertyRows), {.format = "florisboard", .language = "es"})
          .layout;
  EXPECT_EQ(findKey(spanish, U'n').letters, U"nñ");
  EXPECT_EQ(spanish.info().language, "es");
}

TEST(LanguageLetters, AreInferredOnlyForNonLatinLayouts) {
  const ImportedLayout russian = importLayoutText(makeHeliBoardText(kRussianRows));
  EXPECT_EQ(findKey(russian.layout, U'ь').letters, U"ьъ");
  EXPECT_THAT(russian.notes, Contains(HasSubstr("\"ru\", which was inferred")));
  EXPECT_THAT(importLayoutText(makeFutoFile(kQwertyRows)).notes, testing::IsEmpty());
  EXPECT_THAT(importLayoutText(makeFutoFile(kQwertyRows), {.language = "ru"}).notes,
              testing::IsEmpty());
}

TEST(LanguageLetters, CompleteCompactHindiAndUrduLayouts) {
  const Layout hindi = importLayoutText(makeHeliBoardText("अआइईउऊएऐओऔ/कचटतपगजडदब/नमयरलवसह")).layout;
  EXPECT_EQ(findKey(hindi, U'क').letters, U"कख");
  EXPECT_EQ(findKey(hindi, U'ई').letters, U"ईी");
  const Layout urdu = importLayoutText(makeHeliBoardText("قوعرتےیہپ/اسدفگحجکل/زشچطبنم")).layout;
  EXPECT_EQ(findKey(urdu, U'ج').letters, U"جض");
  EXPECT_EQ(findKey(urdu, U'ت').letters, U"تٹ");
}

TEST(LanguageLetters, AreListedInANoteIfNoBaseKeyExists) {
  EXPECT_THAT(
      importLayoutText(makeFutoFile("йцукенгшщзх/фывапролджэ/ячсмитьб"), {.language = "ru"}).notes,
      Contains(HasSubstr("have no key: ю.")));
}

TEST(LanguageLetters, UseTheCornerThatUnexpectedKeyboardReserves) {
  const std::string text = "<keyboard><row>" +
                           joinKeys("abcdefghijklmnop", R"(<key c=")", R"("/>)", "") +
                           R"(<key c="q" ne="loc ß" nw="loc ø"/></row></keyboard>)";
  EXPECT_EQ(findKey(importLayoutText(text, {.language = "de"}).layout, U'q').letters, U"qß");
  EXPECT_EQ(findKey(importLayoutText(text).layout, U'q').letters, U"q");
}

TEST(HeliBoardImport, AppendsTheLanguagesKeysToQwertyAndQwertz) {
  const std::string qwerty = makeHeliBoardText(kQwertyRows);
  const Layout spanish = importLayoutText(qwerty, {.language = "es-MX"}).layout;
  EXPECT_NEAR(findKey(spanish, U'ñ').rect.center.x, 0.95F, kPositionTolerance);
  EXPECT_EQ(getLabels(importLayoutText(makeHeliBoardText("qwertzuiop/asdfghjkl/yxcvbnm"),
                                       {.language = "de"})
                          .layout),
            "qwertzuiopüasdfghjklöäyxcvbnm");
  EXPECT_THAT(importLayoutText(qwerty).notes, Contains(HasSubstr("No language was given")));
}

TEST(HeliBoardImport, HasNoShiftInACaselessScriptUnlessAKeyNeedsIt) {
  const Layout persian = importLayoutText(makeHeliBoardText(kPersianRows)).layout;
  EXPECT_NEAR(findKey(persian, U'ظ').rect.center.x, 0.0425F, kPositionTolerance);
  EXPECT_FALSE(hasShiftKey(persian));
  EXPECT_TRUE(hasShiftKey(importLayoutText(makeHeliBoardText(kRussianRows)).layout));

  std::string shifted = makeJsonRows(kPersianRows);
  shifted.insert(2, R"({"$": "shift_state_selector", "default": {"label": "ئ"},
                        "manualOrLocked": {"label": "آ"}},)");
  EXPECT_TRUE(hasShiftKey(importLayoutText(shifted).layout));
}

TEST(HeliBoardImport, HiddenKeyOccupiesNoSpace) {
  std::string text = makeJsonRows(kQwertyRows);
  text.insert(2, R"({"$": "keyboard_state_selector", "emojiKeyEnabled": {"label": "emoji"}},)");
  EXPECT_NEAR(findKey(importLayoutText(text).layout, U'q').rect.center.x, 0.05F,
              kPositionTolerance);
}

TEST(FlorisBoardImport, AppliesTheModifierFilesOfPersianAndDvorak) {
  EXPECT_FALSE(
      hasShiftKey(importLayoutText(makeJsonRows(kPersianRows), {.format = "florisboard"}).layout));
  const Layout dvorak =
      importLayoutText(makeJsonRows("pyfgcrl/aoeuidhtns/jkxbmwv"), {.format = "florisboard"})
          .layout;
  EXPECT_NEAR(findKey(dvorak, U'q').rect.center.x, 0.206F, kPositionTolerance);
  EXPECT_NEAR(findKey(dvorak, U'z').rect.center.y, 0.875F, kPositionTolerance);
}

TEST(FlorisBoardImport, RejectsInvalidCodePoints) {
  for (const std::string codes : {R"(["n/a"])", "[null]", "[97.5]", "[55296]", "97"}) {
    EXPECT_THAT([&] { importLayoutText(R"([[{"codePoints": )" + codes + "}]]"); },
                test::throwsError("line 1: \"codePoints\" must"));
  }
}

TEST(UnexpectedKeyboardImport, ReadsNumbersAsJavaDoes) {
  const auto importWithShift = [](const std::string& shift) {
    return importLayoutText(R"(<keyboard width="10"><row><key c="a" shift=")" + shift + R"("/>)" +
                            joinKeys("bcdef", R"(<key c=")", R"("/>)", "") + "</row></keyboard>");
  };
  for (const char* shift : {"0.1 ", " 0.1", "0.1f", ".1", "1e-1&#9;"}) {
    EXPECT_NEAR(findKey(importWithShift(shift).layout, U'a').rect.center.x, 0.06F,
                kPositionTolerance)
        << shift;
  }
  for (const char* shift : {" ", "0,1", "0.1 2", "f"}) {
    EXPECT_THAT([&] { importWithShift(shift); }, test::throwsError("must be a number")) << shift;
  }
}

TEST(Import, KeepsALetterThatNormalizationSplits) {
  // U+095B, and the same letter in NFC.
  for (const std::string letter : {"\u095B", "\u091C\u093C"}) {
    const Layout layout =
        importLayoutText("name: x\nrows:\n  - letters: [क, म, न, द, [स, \u095E], [" + letter +
                         ", झ]]\n")
            .layout;
    EXPECT_EQ(findKey(layout, U'\u095B').letters, U"\u095B\u091C\u093Cझ");
    EXPECT_EQ(findKey(layout, U'स').letters, U"स\u092B\u093C");
    const std::string json = writeLayoutJson(layout);
    EXPECT_EQ(writeLayoutJson(importLayoutText(json).layout), json);
  }
  EXPECT_EQ(getLabels(importLayoutText("क\u095Bम", {.format = "rows"}).layout), "क\u095Bम");
}

TEST(Import, NotesListOmittedKeys) {
  const ImportedLayout file = importLayoutText(R"(name: x
numberRowMode: AlwaysEnabled
rows:
  - numbers: 1 2
  - letters: [a, b, c, $alt0, d, e, f, [";", ж], "!?"]
)");
  EXPECT_THAT(file.notes, Contains(HasSubstr("outside the rows of letters are left out: 1 2.")));
  EXPECT_THAT(file.notes, Contains(HasSubstr("only the app has are left out: alt0.")));
  EXPECT_THAT(file.notes, Contains(HasSubstr("on the nearest letter key: ж.")));
  EXPECT_EQ(findKey(file.layout, U'f').letters, U"fж");
  EXPECT_TRUE(std::ranges::contains(file.layout.info().functionKeys, "!?", &FunctionKey::text));
}

TEST(RowsImport, KeepsPunctuationAndTrailingGaps) {
  const Layout layout = importLayoutText("abc;\nde,.\nf___", {.format = "rows"}).layout;
  EXPECT_EQ(layout.info().functionKeys.size(), 3U);
  EXPECT_NEAR(findKey(layout, U'f').rect.center.x, 0.125F, kPositionTolerance);
}

TEST(RowsImport, NoteListsCroppedRowsWithoutLetters) {
  const auto importNotes = [](std::string_view text) {
    return importLayoutText(text, {.format = "rows"}).notes;
  };
  EXPECT_THAT(importNotes(",.\nabc\n___\ndef\n__\n123"),
              testing::ElementsAre("Top and bottom rows without letters are left out: ,. __ 123."));
  EXPECT_THAT(importNotes("abc\n,._\ndef"), testing::IsEmpty());
}

TEST(RowsImport, PutsTheFirstLetterOnTheLeftAndIgnoresInvisibleCharacters) {
  const std::string expected =
      writeLayoutJson(importLayoutText("קרא\nשדג", {.format = "rows"}).layout);
  const Layout layout =
      importLayoutText("\u202Dקרא\u202C\n\u200Fש\u00A0ד\u200Eג", {.format = "rows"}).layout;
  EXPECT_EQ(writeLayoutJson(layout), expected);
  EXPECT_LT(findKey(layout, U'ק').rect.center.x, findKey(layout, U'א').rect.center.x);
}

TEST(Import, RealFilesGetTheirAppsLettersAndPositions) {
  SKIP_WITHOUT_DATA();
  const auto importFile = [](const char* path, std::string_view language) {
    return importLayoutText(readFile(test::getTestDataDirectory() / path), {.language = language})
        .layout;
  };
  EXPECT_THAT(getLabels(importFile("layout-files/futo-yaml/east_slavic.yaml", "uk")),
              HasSubstr("фівапролджє"));
  EXPECT_EQ(findKey(importFile("layout-files/futo-yaml/east_slavic.yaml", ""), U'ь').letters,
            U"ьъ");
  EXPECT_NEAR(findKey(importFile("layout-files/heliboard/farsi.txt", ""), U'ظ').rect.center.x,
              0.043F, kPositionTolerance);
  EXPECT_EQ(findKey(importFile("regressions/nukta-key.yaml", ""), U'\u09DF').letters,
            U"\u09DF\u09AF\u09BC");
}

}  // namespace
}  // namespace anyswipe
