// Revision of the previous word, and prediction of the next one.
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

using testing::Contains;
using testing::Field;

TestDecoder makeContextDecoder(const std::string& language, std::string_view layout = "qwerty") {
  TestDecoder testDecoder(loadBuiltInLayout(layout), getBuiltInLexicon(language));
  testDecoder.decoder.setContextModel(loadBuiltInContextModel(language));
  return testDecoder;
}

/// Returns the text after a swipe of `nextLetters`. The previous swipe's second candidate scored
/// `deficit` nats below its first.
std::string reviseAfterSwipe(TestDecoder& testDecoder, const std::string& context,
                             const std::string& first, const std::string& second, float deficit,
                             std::string_view nextLetters) {
  const std::vector<Candidate> previous{{first, {.network = deficit}}, {second, {}}};
  const std::vector<Candidate> next =
      testDecoder.decode(simulateWordSwipe(nextLetters, testDecoder.decoder.layout()),
                         {.context = context + first + " "});
  const Revision result = testDecoder.decoder.revise(previous, next, {.context = context})
                              .value_or(Revision{previous, next});
  return result.previous.at(0).word + " " + result.next.at(0).word;
}

TEST(Revision, NextWordChangesAmbiguousPreviousWord) {
  TestDecoder english = makeContextDecoder("en");
  EXPECT_EQ(reviseAfterSwipe(english, "", "than", "thank", 0.5F, "you"), "thank you");
  TestDecoder french = makeContextDecoder("fr", "azerty");
  EXPECT_EQ(reviseAfterSwipe(french, "Hier Paul ", "à", "a", 0.5F, "été"), "a été");
}

TEST(Revision, UnambiguousSwipeAndFittingWordAreKept) {
  TestDecoder english = makeContextDecoder("en");
  EXPECT_EQ(reviseAfterSwipe(english, "", "than", "thank", 12, "you"), "than you");
  EXPECT_EQ(reviseAfterSwipe(english, "It is better ", "than", "thank", 0.5F, "ever"), "than ever");
}

TEST(Revision, NeedsAlternativesAndContext) {
  const TestDecoder english = makeContextDecoder("en");
  const std::vector<Candidate> previous{{"than", {}}, {"thank", {}}};
  const std::vector<Candidate> next{{"you", {}}};
  EXPECT_TRUE(english.decoder.revise(previous, next, {}));
  EXPECT_FALSE(english.decoder.revise(previous, next, {.useContext = false}));
  EXPECT_FALSE(english.decoder.revise(previous, {}, {}));
  EXPECT_FALSE(english.decoder.revise({}, next, {}));
}

TEST(Prediction, ReturnsProbableNextWordsInLanguageOfText) {
  TestDecoder testDecoder = makeContextDecoder("es");
  Decoder& decoder = testDecoder.decoder;
  decoder.setLexicons({getBuiltInLexicon("es"), getEnglishLexicon()});
  decoder.setContextModel(loadBuiltInContextModel("en"), 1);
  EXPECT_EQ(decoder.predict({.context = "thank", .count = 3}).size(), 3);
  EXPECT_EQ(decoder.predict({.context = "thank"}).at(0).word, "you");
  EXPECT_THAT(decoder.predict({.context = "Muchas ", .count = 5}),
              Contains(Field(&Candidate::word, "gracias")));
}

TEST(Prediction, WithoutContextModelReturnsLearnedPairsThenFrequentInoffensiveWords) {
  TestDecoder testDecoder(
      loadBuiltInLayout("qwerty"),
      makeTestLexicon({{"darn", 210, ProfanityLevel::kSwearWord}, {"the", 200}, {"then", 150}}));
  testDecoder.decoder.learn("Zorbl", "dear ");
  EXPECT_THAT(testDecoder.decoder.predict({.context = "my dear "}),
              testing::ElementsAre(Field(&Candidate::word, "Zorbl"), Field(&Candidate::word, "the"),
                                   Field(&Candidate::word, "then")));
  EXPECT_THAT(testDecoder.decoder.predict({.context = "my "}),
              testing::Not(Contains(Field(&Candidate::word, "Zorbl"))));
}

}  // namespace
}  // namespace anyswipe::test
