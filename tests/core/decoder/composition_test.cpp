// Words that a lexicon lacks, composed from its words and affixes.
#include "core/lexicon/composition/composed_word.h"
#include "core/lexicon/lexicon_file.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {
namespace {

/// `stems` get a high frequency and `rareWords` a low one, so the affixes are learned from those.
std::shared_ptr<const Lexicon> makeComposingLexicon(const std::string& patterns,
                                                    const std::vector<std::string>& stems,
                                                    const std::vector<std::string>& rareWords) {
  std::string list = "dictionary=main,composition=" + patterns + "\n";
  for (const std::string& word : stems) list += " word=" + word + ",f=140\n";
  for (const std::string& word : rareWords) list += " word=" + word + ",f=60\n";
  // The round trip checks that the binary format keeps the affixes.
  const std::string bytes = writeLexicon(readLexicon(list, nativeUnicode()));
  return std::make_shared<Lexicon>(readLexicon(bytes, nativeUnicode()));
}

TEST(Composition, JoinsLearnedPrefixOrSuffixToAnyWord) {
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"),
                          makeComposingLexicon("prefixes suffixes",
                                               {"ami", "eau", "orange", "allez", "venez", "prenez"},
                                               {"l'ami", "l'eau", "allez-vous", "venez-vous"}));
  EXPECT_EQ(testDecoder.decodeTopWord("lorange"), "l'orange");
  EXPECT_EQ(testDecoder.decodeTopWord("prenezvous"), "prenez-vous");
  EXPECT_EQ(testDecoder.decodeTopWord("orange"), "orange");
}

TEST(Composition, CompoundHasLinkSharedKeyAndOneCapital) {
  TestDecoder testDecoder(
      loadBuiltInLayout("german"),
      makeComposingLexicon("compounds", {"Arbeit", "Platz", "Zeit", "Schiff", "Fahrt", "Zeitung"},
                           {"Arbeitsplatz", "Arbeitszeit"}));
  for (const char* word : {"Arbeitsfahrt", "Zeitungsplatz", "Schifffahrt", "Platzzeit"})
    EXPECT_EQ(testDecoder.decodeTopWord(word), word);
}

TEST(Composition, OffensivePartOrResultIsFiltered) {
  const std::string list =
      "dictionary=main,composition=compounds\n word=bad,f=140\n word=word,f=140\n"
      " word=badword,f=50,slur=true\n word=darn,f=140,possibly_offensive=true\n";
  TestDecoder testDecoder(loadBuiltInLayout("qwerty"),
                          std::make_shared<Lexicon>(readLexicon(list, nativeUnicode())));
  EXPECT_NE(testDecoder.decodeTopWord("badword"), "badword");
  EXPECT_EQ(testDecoder.decodeTopWord("darnword"), "darnword");
  EXPECT_NE(testDecoder.decodeTopWord("darnword", {.allowSwearing = false}), "darnword");
}

TEST(Composition, SlurInAffixOrAcrossPartsIsDetected) {
  const auto createLexicon = [](const std::string& lines) {
    return std::make_shared<Lexicon>(readLexicon("dictionary=main\n" + lines, nativeUnicode()));
  };
  const auto lexicon =
      createLexicon(" word=bad,f=140\n word=word,f=140\n word=badword,f=50,slur=true\n");
  Affixes affixes;
  affixes.prefixes = createLexicon(" word=badword,f=200\n");
  affixes.suffixes = createLexicon(" word=words,f=200\n word=ness,f=200\n");
  lexicon->setAffixes(std::move(affixes));
  const auto findProfanity = [&](std::u32string_view word) {
    return parseComposedWord(*lexicon, word).value().profanity;
  };
  EXPECT_EQ(findProfanity(U"badwordbad"), ProfanityLevel::kSlur);
  EXPECT_EQ(findProfanity(U"badwords"), ProfanityLevel::kSlur);
  EXPECT_EQ(findProfanity(U"badness"), ProfanityLevel::kNone);
}

TEST(Composition, UnknownPatternIsRejected) {
  EXPECT_THAT([] { makeComposingLexicon("infixes", {"word"}, {}); }, throwsError("\"infixes\""));
}

TEST(Composition, BuiltInLexiconsComposeCompoundsThatTheyLack) {
  for (const auto& [language, layout, word] : {std::tuple("de", "german", "Zahnbürstenhalter"),
                                               {"de", "german", "Fahrradversicherung"},
                                               {"nl", "qwerty", "fietsenverzameling"},
                                               {"sv", "swedish", "cykelverkstaden"}}) {
    TestDecoder testDecoder(loadBuiltInLayout(layout), getBuiltInLexicon(language));
    ASSERT_FALSE(getBuiltInLexicon(language)->findWord(word)) << word;
    EXPECT_EQ(testDecoder.decodeTopWord(word), word);
    EXPECT_EQ(testDecoder.decoder.suggest(word, {}).correction, "");
  }
}

}  // namespace
}  // namespace anyswipe::test
