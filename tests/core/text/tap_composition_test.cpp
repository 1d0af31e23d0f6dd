#include "core/text/tap_composition.h"

#include <random>

#include "core/text/hangul.h"
#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

std::string composeTaps(std::u32string_view letters) {
  std::u32string text;
  for (const char32_t letter : letters) {
    const TextEdit edit = composeTappedLetter(text, letter);
    text.resize(text.size() - edit.deletedCount);
    text += edit.inserted;
  }
  return toUtf8(text);
}

TEST(Hangul, SplitsEverySyllableAsUnicodeDoes) {
  for (char32_t syllable = U'가'; syllable <= U'힣'; ++syllable) {
    std::u32string expected = toCodePoints(nativeUnicode().decompose(toUtf8({&syllable, 1})));
    for (char32_t& jamo : expected) {
      ASSERT_TRUE(hangul::getConjoiningForms(hangul::toCompatibilityForm(jamo)).contains(jamo));
      jamo = hangul::toCompatibilityForm(jamo);
    }
    ASSERT_EQ(hangul::splitSyllables({&syllable, 1}), expected);
    ASSERT_EQ(hangul::joinSyllable(hangul::splitSyllable(syllable)), syllable);
  }
}

TEST(TapComposition, ComposesJamoIntoSyllables) {
  EXPECT_EQ(composeTaps(U"ㅎㅏㄴㅡㄹ"), "하늘");
  EXPECT_EQ(composeTaps(U"ㅎㅏㄱㄱㅛ"), "학교");
  EXPECT_EQ(composeTaps(U"ㄱㅗㅐㄴㅊㅏㄴㅎㅇㅏ"), "괜찮아");
  EXPECT_EQ(composeTaps(U"ㄷㅏㄹㄱㅑㄹ"), "달걀");
  EXPECT_EQ(composeTaps(U"ㅇㅓㄸㅐ"), "어때");
  EXPECT_EQ(composeTaps(U"ㅋㅋㅠㅠ"), "ㅋ큐ㅠ");
  EXPECT_EQ(composeTaps(U"ㅗㅏ aㅏ"), "ㅘ aㅏ");
  EXPECT_EQ(composeTaps(U"\u1112\u1161\u11AB"), "한");
  EXPECT_EQ(composeTappedLetter(U"한", U'ㅡ'), (TextEdit{1, U"하느"}));
}

TEST(TapComposition, RecomposesRandomKoreanWordsFromKeystrokes) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    std::u32string word;
    while (word.size() < 3) word += static_cast<char32_t>(U'가' + random() % (U'힣' - U'가' + 1));
    ASSERT_EQ(composeTaps(hangul::toKeystrokes(word)), toUtf8(word));
    ASSERT_EQ(composeTaps(word), toUtf8(word));
  }
}

TEST(TapComposition, VowelSignWithoutConsonantBecomesItsVowel) {
  EXPECT_EQ(composeTaps(U"ाप"), "आप");
  EXPECT_EQ(composeTaps(U"हुा"), "हुआ");
  EXPECT_EQ(composeTaps(U"कई"), "कई");
  EXPECT_EQ(composeTaps(U"बड\u093Cा"), "बड\u093Cा");
  EXPECT_EQ(composeTaps(U"যাো"), "যাও");
  EXPECT_EQ(composeTaps(U"ক\u09C7\u09BE"), "ক\u09C7\u09BE");
}

TEST(TapComposition, TamilVowelAfterConsonantBecomesItsSign) {
  EXPECT_EQ(composeTaps(U"தஅமஇழ்"), "தமிழ்");
  EXPECT_EQ(composeTaps(U"அம்மஆ"), "அம்மா");
}

}  // namespace
}  // namespace anyswipe
