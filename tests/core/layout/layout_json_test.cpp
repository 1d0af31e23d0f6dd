#include "core/layout/layout_json.h"

#include <fmt/format.h>

#include <algorithm>

#include "native/files.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using test::throwsError;

Layout parseLayout(std::string_view text) { return readLayoutJson(text, nativeUnicode()); }

std::string makeLayoutJson(std::string_view key, std::string_view fields = "") {
  return fmt::format(R"({{{} "keys": [{{"cx": 0.5, "cy": 0.5, "rx": 0.1, "ry": 0.2, {}}}]}})",
                     fields, key);
}

TEST(LayoutJson, ReadsOptionalFields) {
  const Layout layout = parseLayout(makeLayoutJson(R"("letter": "e", "also": "é è")", R"(
      "version": 1, "title": "One", "language": "fr", "aspect": 2.5, "unknown": [1],
      "function_keys": [{"action": "shift", "cx": 0.1, "cy": 0.9, "rx": 0.1, "ry": 0.1}],)"));
  EXPECT_EQ(layout.keys()[0].letters, U"eéè");
  EXPECT_EQ(layout.keys()[0].rect.halfSize, (Vec2{0.1F, 0.2F}));
  EXPECT_EQ(layout.info().title, "One");
  EXPECT_EQ(layout.info().language, "fr");
  EXPECT_EQ(layout.info().aspect, 2.5F);
  EXPECT_EQ(layout.info().functionKeys.at(0).action, "shift");
  EXPECT_EQ(parseLayout(writeLayoutJson(layout)).keys()[0].letters, U"eéè");
}

TEST(LayoutJson, FoldsCapitalsAndDecomposedLetters) {
  EXPECT_EQ(parseLayout(makeLayoutJson(R"("letter": "E\u0301")")).keys()[0].letters, U"é");
}

TEST(LayoutJson, SkipsAByteOrderMark) {
  EXPECT_EQ(parseLayout("\xEF\xBB\xBF" + makeLayoutJson(R"("letter": "a")") + "\r\n").keys().size(),
            1U);
}

TEST(LayoutJson, ErrorsReportLocationAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"{\n\"keys\": [,]}", "line 2"},
      {"[]", "must be a JSON object"},
      {"{}", "has no keys"},
      {R"({"keys": {}})", "\"keys\" must be a list"},
      {R"({"keys": ["a"]})", "key 1 must be an object"},
      {R"({"keys": [{"letter": "a"}]})", R"(key 1 ("a") has no "cx")"},
      {makeLayoutJson(R"("label": "a")"), "key 1 has no \"letter\""},
      {makeLayoutJson(R"("letter": "ab")"), "must be one letter"},
      {makeLayoutJson(R"("letter": "a", "cx": 1e300)"), "not pixels"},
      {makeLayoutJson(R"("letter": "a")", R"("version": 2,)"), "format version 2"},
      {makeLayoutJson(R"("letter": "a")", R"("aspect": 0,)"), "width over its height"},
      {makeLayoutJson(R"("letter": "a")", R"("function_keys": [{}],)"), "function key 1 has no"},
      {Json{{"keys", std::vector<int>(257)}}.dump(), "limit of 256"},
      {std::string(1'000'001, ' '), "limit of 1 MB"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT([&] { parseLayout(text); }, throwsError(message));
}

TEST(BuiltInLayouts, RoundTripUnchanged) {
  for (const auto& file :
       std::filesystem::directory_iterator(test::getSourceDirectory() / "layouts")) {
    const std::string text = readFile(file);
    EXPECT_EQ(parseLayout(text).info().name, file.path().stem());
    EXPECT_EQ(writeLayoutJson(parseLayout(text)), text);
  }
}

TEST(BuiltInLayouts, MatchDatasetKeyCoordinates) {
  SKIP_WITHOUT_DATA();
  for (const std::string name : {"qwerty", "azerty", "qwertz", "dvorak", "clearflow", "kasroz"}) {
    const Layout builtIn = test::loadBuiltInLayout(name);
    const Layout dataset =
        parseLayout(readFile(test::getTestDataDirectory() / "futo-layouts" / (name + ".json")));
    for (const Key& key : dataset.keys()) {
      const auto match = std::ranges::find(builtIn.keys(), key.letters, &Key::letters);
      ASSERT_NE(match, builtIn.keys().end()) << name;
      EXPECT_LT(length(builtIn.toPitches(match->rect.center - key.rect.center)), 0.025F) << name;
      EXPECT_LT(length(builtIn.toPitches(match->rect.halfSize - key.rect.halfSize)), 0.025F)
          << name;
    }
  }
}

}  // namespace
}  // namespace anyswipe
