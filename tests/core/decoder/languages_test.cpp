// Several lexicons in one decoder: second languages and extra words.
#include "core/base/limits.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

TestDecoder makeMultilingualDecoder(const std::vector<std::string>& languages) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"), getEnglishLexicon());
  std::vector<std::shared_ptr<const Lexicon>> lexicons;
  lexicons.reserve(languages.size());
  for (const std::string& language : languages) lexicons.push_back(getBuiltInLexicon(language));
  testDecoder.decoder.setLexicons(lexicons);
  return testDecoder;
}

TEST(Languages, WordsOfThreeLanguagesAreDecodedInOneSearch) {
  TestDecoder testDecoder = makeMultilingualDecoder({"es", "en", "fr"});
  for (const char* word : {"gracias", "keyboard", "beaucoup"})
    EXPECT_EQ(testDecoder.decodeTopWord(word), word);
}

TEST(Languages, AmbiguousPathIsDecodedInLanguageOfPrecedingText) {
  TestDecoder testDecoder = makeMultilingualDecoder({"es", "en"});
  EXPECT_EQ(testDecoder.decodeTopWord("television", {.context = ""}), "televisión");
  EXPECT_EQ(testDecoder.decodeTopWord("television", {.context = "Quiero ver la "}), "televisión");
  EXPECT_EQ(testDecoder.decodeTopWord("television", {.context = "We watched the "}), "television");
  EXPECT_EQ(testDecoder.decodeTopWord("television", {.context = "Hola. What would you like? "}),
            "television");
}

TEST(Languages, TappedWordOfSecondLanguageIsNotCorrected) {
  const Suggestions suggestions =
      makeMultilingualDecoder({"es", "en"}).decoder.suggest("would", {}, {.context = "no sé "});
  EXPECT_TRUE(suggestions.isWord);
  EXPECT_EQ(suggestions.correction, "");
}

TEST(Languages, SentenceInitialWordOfSecondLanguageIsLearnedInLowerCase) {
  TestDecoder testDecoder = makeMultilingualDecoder({"en", "pl"});
  testDecoder.decoder.learn("Dziękuję", "");
  EXPECT_EQ(testDecoder.decoder.learntWords().at(0).word, "dziękuję");
}

TEST(Languages, InvalidLexiconListLeavesDecoderUnchanged) {
  TestDecoder testDecoder = makeMultilingualDecoder({"en"});
  Decoder& decoder = testDecoder.decoder;
  EXPECT_THAT([&] { decoder.setLexicons({}); }, throwsError("number of lexicons is 0"));
  EXPECT_THAT([&] { decoder.setLexicons({limits::kMaxLexiconCount + 1, getEnglishLexicon()}); },
              throwsError("limit of 16"));
  EXPECT_THAT([&] { decoder.setContextModel(nullptr, 1); }, throwsError("lexiconIndex is 1"));
  EXPECT_EQ(testDecoder.decodeTopWord("hello"), "hello");
}

TEST(ExtraWords, AddToLanguageUntilTheyAreReplaced) {
  TestDecoder testDecoder = makeMultilingualDecoder({"en"});
  testDecoder.decoder.setExtraWords(std::vector<std::string>{"Quorbix", "King's Cross"});
  EXPECT_EQ(testDecoder.decodeTopWord("quorbix"), "Quorbix");
  EXPECT_EQ(testDecoder.decodeTopWord("kingscross"), "King's Cross");
  EXPECT_EQ(testDecoder.decodeTopWord("hello"), "hello");
  testDecoder.decoder.setLayout(loadBuiltInLayout("dvorak"));
  EXPECT_EQ(testDecoder.decodeTopWord("quorbix"), "Quorbix");
  testDecoder.decoder.setExtraWords({});
  EXPECT_NE(testDecoder.decodeTopWord("quorbix"), "Quorbix");
}

TEST(ExtraWords, FirstWordOfListWithCountsDoesNotOutrankCommonWords) {
  TestDecoder testDecoder = makeMultilingualDecoder({"en"});
  testDecoder.decoder.setLexicons(
      {getEnglishLexicon(), makeTestLexicon({{"Helo", 210}, {"Quorbix", 150}})});
  EXPECT_EQ(testDecoder.decodeTopWord("hello"), "hello");
  EXPECT_EQ(testDecoder.decodeTopWord("quorbix"), "Quorbix");
}

TEST(ExtraWords, ErrorNamesIndexOfInvalidWord) {
  TestDecoder testDecoder = makeMultilingualDecoder({"en"});
  EXPECT_THAT([&] { testDecoder.decoder.setExtraWords(std::vector<std::string>{"fine", ""}); },
              throwsError("extraWords[1]: a word is empty"));
  EXPECT_THAT([&] { testDecoder.decoder.setExtraWords(std::vector<std::string>{"a\nb"}); },
              throwsError("extraWords[0]: a word contains a line feed"));
}

}  // namespace
}  // namespace anyswipe::test
