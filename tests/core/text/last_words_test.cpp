#include "core/text/last_words.h"

#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using testing::ElementsAre;

std::vector<std::string> getLastTwoWords(std::string_view text) {
  return getLastWords(text, 2, nativeUnicode());
}

TEST(LastWords, ReturnsFoldedWordsInReverseOrder) {
  EXPECT_THAT(getLastTwoWords("so, I’m GLAD "), ElementsAre("glad", "i'm"));
  EXPECT_THAT(getLastTwoWords("«Ещё» cafe\u0301"), ElementsAre("café", "ещё"));
}

TEST(LastWords, SkipsQuotesDashesAndEmoji) {
  EXPECT_THAT(getLastTwoWords("a 'well-known' - “name” 😀 "), ElementsAre("name", "well-known"));
}

TEST(LastWords, StopsAtTheStartOfASentence) {
  for (const char* text : {"", "  ", "Yes. ", "Yes!", "“Yes?” ", "Yes\n"}) {
    EXPECT_THAT(getLastTwoWords(text), ElementsAre(kSentenceStart)) << text;
  }
  EXPECT_THAT(getLastTwoWords("Yes. We "), ElementsAre("we", kSentenceStart));
}

TEST(LastWords, ReadsOnlyTheTailAndToleratesInvalidUtf8) {
  EXPECT_THAT(getLastTwoWords("far" + std::string(1000, ' ')), ElementsAre(""));
  EXPECT_THAT(getLastTwoWords("see \xF0\x9F you"), ElementsAre("you", "see"));
  std::string text;
  for (int i = 0; i < 100; ++i) {
    text += "да ";
    EXPECT_THAT(getLastTwoWords(text + "нет"), ElementsAre("нет", "да"));
  }
}

}  // namespace
}  // namespace anyswipe
