// Tests of words whose letters do not map one-to-one to keys.
#include "core/layout/key_path.h"
#include "core/layout/missing_letters.h"
#include "core/layout/unswipeable_words.h"
#include "core/text/letters.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

/// Pairs of the letters whose keys a swipe visits and the expected top word.
using SwipeCases = std::vector<std::pair<std::string, std::string>>;

void expectTopWords(const Layout& layout, std::shared_ptr<const Lexicon> lexicon,
                    const SwipeCases& cases) {
  TestDecoder testDecoder(layout, std::move(lexicon));
  for (const auto& [letters, expected] : cases)
    EXPECT_THAT(testDecoder.decodeWords(simulateWordSwipe(letters, layout), {.count = 1}),
                testing::ElementsAre(expected))
        << letters;
}

/// Uses a lexicon of the expected words, all with the same frequency.
void expectTopWords(const Layout& layout, const SwipeCases& cases) {
  std::vector<WordEntry> entries;
  for (const auto& [letters, expected] : cases) entries.push_back({expected, 100});
  expectTopWords(layout, makeTestLexicon(entries), cases);
}

std::shared_ptr<const Lexicon> loadRegressionLexicon(std::string_view name) {
  return loadLexicon(getTestDataDirectory() / "regressions" / name);
}

Layout loadRegressionLayout(std::string_view name) {
  return importLayoutFile(getTestDataDirectory() / "regressions" / name).layout;
}

// AnySoftKeyboard/AnySoftKeyboard#3250
TEST(WritingSystems, HyphensAreSkipped) {
  expectTopWords(loadBuiltInLayout("azerty"), {{"beaufrere", "beau-frère"},
                                               {"voulezvous", "voulez-vous"},
                                               {"soninlaw", "son-in-law"},
                                               {"dizme", "diz-me"},
                                               {"ubahn", "U-Bahn"}});
  expectTopWords(loadBuiltInLayout("jcuken"), {{"когото", "кого-то"}});
}

// wasi-master/wmkeyboard#230
TEST(WritingSystems, MarksDigitsAndSpacesWithoutKeysAreSkipped) {
  expectTopWords(loadBuiltInLayout("qwerty"), {{"kingscross", "King's Cross"},
                                               {"collegi", "col·legi"},
                                               {"ho", "H2O"},
                                               {"rb", "R&B"},
                                               {"abcdef", "a.b-c d2e'f"}});
  expectTopWords(loadBuiltInLayout("qwerty"), makeTestLexicon({{"B2B", 100}, {"but", 100}}),
                 {{"bb", "B2B"}});
}

TEST(WritingSystems, MarksWithKeysMayBeVisited) {
  expectTopWords(makeGridLayout({U"qwertyuiop", U"asdfghjkl2", U"zxcvbnm,.3"}),
                 {{"vue.js", "Vue.js"},
                  {"vuejs", "Vue.js"},
                  {"joe2mail.org", "joe2@mail.org"},
                  {"joemail.org", "joe2@mail.org"},
                  {"joe2mailorg", "joe2@mail.org"}});
}

TEST(WritingSystems, ReportedWordsWithInnerMarksAreOffered) {
  SKIP_WITHOUT_DATA();
  expectTopWords(loadBuiltInLayout("qwerty"), loadRegressionLexicon("inner-marks.txt"),
                 {{"novella", "novel·la"},
                  {"pellicula", "pel·lícula"},
                  {"nodejs", "Node.js"},
                  {"robinexampleorg", "robin@example.org"},
                  {"mp", "mp3"},
                  {"ebook", "e-book"}});
  expectTopWords(loadRegressionLayout("hebrew-board.txt"),
                 loadRegressionLexicon("inner-marks-hebrew.txt"),
                 {{"תנך", "תנ״ך"}, {"עוד", "עו\"ד"}, {"גירפה", "ג׳ירפה"}});
}

TEST(WritingSystems, KoreanIsSwipedAsJamo) {
  const SwipeCases cases{{"ㅅㅏㄱㅗㅏ", "사과"},
                         {"ㅇㅓㅂㅅㄷㅏ", "없다"},
                         {"ㄷㅏㄹㄱㅣ", "딸기"},
                         {"ㅅㅣㄱㅔ", "시계"},
                         {"ㅇㅣㅅㅇㅓ", "있어"}};
  expectTopWords(loadBuiltInLayout("korean"), cases);
  expectTopWords(
      makeGridLayout({U"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", U"ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", U"ㅋㅌㅊㅍㅠㅜㅡ"}), cases);
  expectTopWords(makeGridLayout({U"ㅂㅄㄷㄱㅅ", U"ㅘㅇㄸㄹㅗ", U"ㅓㅏㅣㅔㅖ"}),
                 {{"ㅅㅏㄱㅘ", "사과"}, {"ㅇㅓㅄㄷㅏ", "없다"}, {"ㄸㅏㄹㄱㅣ", "딸기"}});
}

// HeliBorg/HeliBoard#99
TEST(WritingSystems, ReportedKoreanWordsAreOffered) {
  SKIP_WITHOUT_DATA();
  expectTopWords(loadRegressionLayout("hangul-board.txt"), loadRegressionLexicon("hangul.txt"),
                 {{"ㅎㅏㄴㅡㄹ", "하늘"}, {"ㅂㅏㄷㅏ", "바다"}, {"ㅎㅏㄱㄱㅛ", "학교"}});
}

TEST(WritingSystems, IncompleteKoreanSyllablesAreCompletedAndCorrected) {
  Decoder decoder(loadBuiltInLayout("korean"),
                  makeTestLexicon({{"하늘", 150}, {"달걀", 150}, {"사과", 150}, {"학교", 150}}),
                  nativeUnicode());
  for (const auto& [typed, expected] :
       SwipeCases{{"한", "하늘"}, {"닭", "달걀"}, {"사고", "사과"}, {"학ㄱ", "학교"}}) {
    EXPECT_EQ(decoder.suggest(typed, {}).candidates.at(0).word, expected) << typed;
  }
  EXPECT_EQ(decoder.suggest("하믈", {}).correction, "하늘");
  EXPECT_TRUE(decoder.suggest("사과", {}).isWord);
}

TEST(WritingSystems, VowelSignsAndVowelsShareKeys) {
  expectTopWords(makeGridLayout({U"अआइईए", U"कनमपर", U"लसतहद"}),
                 {{"नमसतए", "नमस्ते"}, {"हइदई", "हिंदी"}, {"मआ", "माँ"}});
  expectTopWords(makeGridLayout({U"ािे", U"कपस"}), {{"ाप", "आप"}, {"ेक", "एक"}});
  // The sign of O decomposes to the signs of E and AA.
  expectTopWords(makeGridLayout({U"একও", U"নলত"}), {{"কওন", "কোন"}, {"কএন", "কোন"}});
}

// HeliBorg/HeliBoard#900
TEST(WritingSystems, ReportedIndicWordsAreOffered) {
  SKIP_WITHOUT_DATA();
  expectTopWords(loadRegressionLayout("vowel-signs-board.txt"),
                 loadRegressionLexicon("vowel-signs.txt"), {{"पआनई", "पानी"}, {"कआम", "काम"}});
  expectTopWords(loadRegressionLayout("nukta-key.yaml"), loadRegressionLexicon("nukta-key.txt"),
                 {{"যদি", "যদি"}, {"সময", "সময\u09BC"}});
}

TEST(WritingSystems, SkippingAMarkThatHasAKeyLowersTheRank) {
  expectTopWords(loadBuiltInLayout("hindi"),
                 makeTestLexicon({{"थी", 150}, {"थीं", 160}, {"नहीं", 150}}),
                 {{"थी", "थी"}, {"थीं", "थीं"}, {"नही", "नहीं"}});
}

TEST(WritingSystems, LettersWithoutKeysAreSwipedOnRelatedKeys) {
  expectTopWords(loadBuiltInLayout("qwerty"), {{"duoc", "được"},
                                               {"nguoi", "người"},
                                               {"tad", "það"},
                                               {"vare", "være"},
                                               {"vaere", "være"},
                                               {"aciu", "ačiū"}});
  expectTopWords(loadBuiltInLayout("swedish"), {{"väre", "være"}, {"bröd", "brød"}});
  expectTopWords(loadBuiltInLayout("jcuken"), {{"лубов", "љубов"}, {"йас", "јас"}});
  expectTopWords(loadBuiltInLayout("arabic"), {{"كتاب", "کتاب"}, {"بدر", "پدر"}, {"رييس", "رئيس"}});
  expectTopWords(loadBuiltInLayout("persian"),
                 {{"نهین", "نہیں"}, {"توت", "ٹوٹ"}, {"کهتا", "کھٹا"}});
  expectTopWords(makeGridLayout({U"שלומ", U"כנפצ"}), {{"שלומ", "שלום"}});
}

TEST(WritingSystems, BaseKeyIsAWeakMatchForALetterThatHasAKey) {
  expectTopWords(loadBuiltInLayout("swedish"),
                 makeTestLexicon({{"så", 170}, {"sa", 150}, {"många", 150}}),
                 {{"sa", "sa"}, {"så", "så"}, {"manga", "många"}});
}

TEST(WritingSystems, SubstituteIsNotAcceptedForALetterThatHasAKey) {
  const auto lexicon = makeTestLexicon({{"کے", 200}, {"کی", 100}});
  expectTopWords(loadBuiltInLayout("urdu"), lexicon, {{"کی", "کی"}});
  expectTopWords(loadBuiltInLayout("persian"), lexicon, {{"کی", "کے"}});
}

TEST(WritingSystems, IdealPathsExistForExactlyTheSwipeableWords) {
  for (const auto& file : std::filesystem::directory_iterator(getSourceDirectory() / "layouts")) {
    const Layout layout = loadBuiltInLayout(file.path().stem().string());
    for (const char* word : {"괜찮아", "हिंदी", "কোথায\u09BC", "தமிழ்", "ٹھیک", "مسؤول", "مساءً",
                             "ג׳ירפה", "њива", "þæginda", "Việt Nam", "mp3"}) {
      EXPECT_EQ(computeWordKeyPath(word, layout, nativeUnicode()).has_value(),
                findUnswipeableWords(*makeTestLexicon({{word}}), layout).count == 0)
          << file << word;
    }
  }
}

TEST(WritingSystems, MissingLettersAndLongPressesUseJamo) {
  const auto lexicon = makeTestLexicon({{"꽃", 100}, {"과", 100}});
  EXPECT_EQ(findMissingLetters(makeGridLayout({U"ㄱㅗ"}), *lexicon, nativeUnicode()), "ㅊ");
  EXPECT_THAT(findAccentVariants(*lexicon, nativeUnicode()),
              testing::ElementsAre(testing::Pair("ㄱ", "ㄲ")));
}

}  // namespace
}  // namespace anyswipe::test
