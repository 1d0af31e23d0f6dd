// Backward compatibility: these sample files were written by a release and must never be edited.
// Every later release must load all of their contents.
#include "core/text/letters.h"
#include "native/files.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

std::filesystem::path getSamplePath(std::string_view name) {
  return test::getSourceDirectory() / "tests/stored" / name;
}

TEST(StoredFiles, LoadsLayoutVersion1) {
  const auto layout = loadLayout(getSamplePath("layout-1.json"));
  const LayoutInfo& info = layout->info();
  EXPECT_EQ(std::tie(info.name, info.title, info.credit, info.language),
            std::tuple("small", "Small", "Tests", "fr"));
  EXPECT_EQ(info.aspect, 2);
  EXPECT_EQ(info.functionKeys.at(0).text, "!");
  ASSERT_EQ(layout->keys().size(), 4);
  EXPECT_EQ(toUtf8(layout->keys()[0].letters), "aàß");
  EXPECT_EQ(layout->keys()[1].rect.center.x, 0.75F);
  EXPECT_EQ(layout->keys()[1].rect.halfSize.y, 0.25F);
}

TEST(StoredFiles, LoadsLexiconVersion1) {
  const auto lexicon = loadLexicon(getSamplePath("lexicon-1.lexicon"));
  EXPECT_EQ(lexicon->metadata().language, "de");
  EXPECT_EQ(lexicon->metadata().notice, "CC0");
  EXPECT_EQ(lexicon->size(), 4);
  const auto findWord = [&](std::u32string_view path) {
    return lexicon->findWordsByPath(path).front();
  };
  EXPECT_EQ(lexicon->spelling(findWord(U"strasse")), "Straße");
  EXPECT_EQ(lexicon->frequency(findWord(U"über")), 180);
  EXPECT_EQ(lexicon->profanity(findWord(U"mist")), ProfanityLevel::kSwearWord);
}

TEST(StoredFiles, LoadsLexiconVersion2) {
  const auto lexicon = loadLexicon(getSamplePath("lexicon-2.lexicon"));
  EXPECT_EQ(lexicon->metadata().language, "de");
  EXPECT_EQ(lexicon->size(), 8);
  EXPECT_EQ(lexicon->frequency(lexicon->findWord("Arbeit").value_or(0)), 140);
  const Affixes& affixes = lexicon->affixes();
  EXPECT_TRUE(affixes.hasCompounds);
  ASSERT_TRUE(affixes.prefixes && affixes.links && affixes.suffixes && lexicon->contextModel());
  EXPECT_TRUE(affixes.prefixes->findWord("Arbeits"));
  EXPECT_TRUE(affixes.links->findWord("s"));
  EXPECT_TRUE(affixes.suffixes->findWord("en"));
  EXPECT_EQ(lexicon->contextModelBytes(), readFile(getSamplePath("context-1.context")));
}

TEST(StoredFiles, LoadsContextModelVersion1) {
  const auto model = loadContextModel(getSamplePath("context-1.context"));
  EXPECT_EQ(model->computeLogProbabilityRatio(model->findHistory("I'm so", nativeUnicode()), "so"),
            3);
  EXPECT_EQ(model->computeLogProbabilityRatio(model->findHistory("not so", nativeUnicode()), "i'm"),
            -1);
}

TEST(StoredFiles, LoadsContextModelVersion2) {
  const auto model = loadContextModel(getSamplePath("context-2.context"));
  const auto computeRatio = [&](std::string_view text, std::string_view word) {
    return model->computeLogProbabilityRatio(model->findHistory(text, nativeUnicode()), word);
  };
  EXPECT_NEAR(computeRatio("Il a", "mangé"), 2.70, 0.01);
  EXPECT_NEAR(computeRatio("Il a", "mange"), -3.80, 0.01);
  EXPECT_NEAR(computeRatio("avec la", "nation"), -3.14, 0.01);
  const auto predictions = model->predictWords(model->findHistory("Il", nativeUnicode()), 1);
  EXPECT_EQ(predictions.at(0).spelling, "a");
}

TEST(StoredFiles, LoadsModelVersions1And2) {
  for (const char* name : {"model-1.onnx", "model-2.onnx"}) {
    const auto encoder = loadEncoder(getSamplePath(name));
    Decoder decoder(test::loadBuiltInLayout("dvorak"), test::getEnglishLexicon(), nativeUnicode());
    decoder.setModel(encoder->model());
    const std::vector<Point> points = test::simulateWordSwipe("keyboard", decoder.layout());
    EXPECT_EQ(decoder.finish(encoder->run(decoder.prepare(points))).at(0).word, "keyboard") << name;
  }
}

TEST(StoredFiles, LoadsProfileVersion1) {
  test::TestDecoder testDecoder(test::loadBuiltInLayout("qwerty"),
                                test::makeTestLexicon({{"hello", 100}}));
  testDecoder.decoder.loadProfile(readFile(getSamplePath("profile-1.json")));
  EXPECT_THAT(testDecoder.decoder.learntWords(),
              testing::ElementsAre(testing::FieldsAre("zyx", 3), testing::FieldsAre("hello", 1)));
  const auto getPersonalScore = [&](std::string_view context) {
    const auto points = test::simulateWordSwipe("zyx", testDecoder.decoder.layout());
    return testDecoder.decode(points, {.context = context}).at(0).parts.personal;
  };
  EXPECT_GT(getPersonalScore("hello "), getPersonalScore("other "));
  EXPECT_THAT(testDecoder.decoder.saveProfile(), testing::HasSubstr("-0.25"));
}

}  // namespace
}  // namespace anyswipe
