#include "core/lexicon/context/builder/text_lexicon.h"

#include "core/lexicon/context/builder/wrapped_lines.h"
#include "core/lexicon/context/context_model.h"
#include "core/lexicon/lexicon_file.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using testing::ElementsAre;

std::vector<std::string> listTextWords(std::string_view text) {
  const Lexicon lexicon = buildLexiconFromText(text, nativeUnicode());
  std::vector<std::string> words;
  words.reserve(lexicon.size());
  for (WordId word = 0; word < lexicon.size(); ++word) words.emplace_back(lexicon.spelling(word));
  return words;
}

std::string repeatText(std::string_view text, int count) {
  std::string repeated;
  while (count-- > 0) repeated += text;
  return repeated;
}

TEST(TextLexicon, TakesCaseFromTheMiddleOfSentences) {
  EXPECT_THAT(listTextWords("THE END\r\nAnna saw the end. We saw Anna: \"The end!\""),
              ElementsAre("Anna", "end", "saw", "the", "we"));
}

TEST(TextLexicon, KeepsFrequentCaseVariantsAndMergesRareOnes) {
  EXPECT_THAT(listTextWords(repeatText("Sind Sie da, ist sie da? ", 20) + "Ist sie DA?"),
              ElementsAre("Sie", "da", "ist", "sie", "sind"));
}

TEST(TextLexicon, OmitsNumbersAddressesAndOverlongWords) {
  EXPECT_THAT(listTextWords("\uFEFFsee 12 or http://example.org/page " + std::string(65, 'x')),
              ElementsAre("or", "see"));
}

TEST(TextLexicon, UsesTurkishCasingForTurkishText) {
  EXPECT_THAT(listTextWords("Işık açık. İyi ışık."), ElementsAre("açık", "iyi", "ışık"));
}

TEST(TextLexicon, FrequenciesFollowCounts) {
  const Lexicon lexicon = buildLexiconFromText(repeatText("a ", 10) + "b", nativeUnicode());
  EXPECT_EQ(lexicon.frequency(0), 210);
  EXPECT_EQ(lexicon.frequency(1), 182);
}

TEST(TextLexicon, WrittenFileHoldsTheContextModel) {
  std::vector<float> fractions;
  const Lexicon built =
      buildLexiconFromText(repeatText("Мы пьём чай. Вы едите хлеб. ", 30), nativeUnicode(), {},
                           [&](float fraction) { fractions.push_back(fraction); });
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_FLOAT_EQ(fractions.back(), 1);
  const Lexicon lexicon = readLexicon(writeLexicon(built), nativeUnicode());
  const ContextModel& model = *lexicon.contextModel();
  EXPECT_EQ(model.predictWords(model.findHistory("Мы пьём ", nativeUnicode()), 1).at(0).spelling,
            "чай");
}

TEST(TextLexicon, RejectsInvalidEmptyAndOversizedText) {
  EXPECT_THAT([] { listTextWords("one\ncaf\xE9"); }, test::throwsError("line 2 is not UTF-8"));
  EXPECT_THAT([] { listTextWords(""); }, test::throwsError("no words"));
  EXPECT_THAT([] { listTextWords("12, 13."); }, test::throwsError("no words"));
  EXPECT_THAT([] { listTextWords(std::string(kMaxRunningTextBytes + 1, 'a')); },
              test::throwsError("limit of 64 MB"));
}

TEST(WrappedLines, JoinsParagraphsAndHyphenatedWords) {
  EXPECT_EQ(joinWrappedLines("Title\r\n"
                             "A well-known road ran along the moun-\r\n"
                             "tain, past a lake that was also well-\r\n"
                             "known, and it ended at the old mill\r\n"
                             "in the valley\r\n\r\n"
                             "Next"),
            "Title\nA well-known road ran along the mountain, past a lake that was also "
            "well-known, and it ended at the old mill in the valley\n\nNext\n");
}

TEST(WrappedLines, KeepsLinesOfIrregularLength) {
  const std::string messages =
      "are you coming to the party tonight or staying in\nyes\nsee you at the door\nok\nbye\n";
  EXPECT_EQ(joinWrappedLines(messages), messages);
}

}  // namespace
}  // namespace anyswipe
