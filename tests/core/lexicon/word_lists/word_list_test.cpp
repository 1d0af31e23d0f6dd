#include "core/lexicon/word_lists/word_list.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "core/lexicon/lexicon_file.h"
#include "core/lexicon/word_lists/line_shapes.h"
#include "core/lexicon/word_lists/table_schema.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;

std::vector<WordEntry> parseEntries(std::string_view text) {
  return parseWordList(text, nativeUnicode()).entries;
}

void expectParseError(std::string_view text, const std::string& message) {
  EXPECT_THAT([&] { parseEntries(text); }, test::throwsError(message)) << text;
}

TEST(PlainListParser, ParsesCountsWithAnySeparatorAndLineEnding) {
  for (const std::string_view text : {
           "the 1000\ncafé 10\n",
           "\uFEFFthe\t1000\r\n\r\ncafe\u0301\t10",
           "the;1000;x\rcafé;10;y\r;;\r",
           "# From a novel\nWord,Count\n\"the\",\"1000\"\n\"café\", \"10\"\n",
           "   1000 the\n     10 café\n",
           "the\u00A01000\ncafé 10\u00A0\n",
           "word count_2020\nthe 1000 DET\ncafé 10 NOUN\n",
           "the 1e-2\ncafé 0.0001\n",
       }) {
    EXPECT_THAT(parseEntries(text), ElementsAre(WordEntry{"the", 210}, WordEntry{"café", 155}))
        << text;
  }
}

TEST(PlainListParser, DropsTotalRowButNotTheWordTotal) {
  for (const std::string last : {"Total,1010", "TOTAL:,1010", "Grand Total,1010", "Итого,1010"}) {
    EXPECT_THAT(parseEntries("the,1000\ncafé,10\n" + last),
                ElementsAre(WordEntry{"the", 210}, WordEntry{"café", 155}))
        << last;
  }
  EXPECT_EQ(parseEntries("the,1000\ncafé,10\ntotal,5").size(), 3U);
  EXPECT_EQ(parseEntries("the,1000\ncafé,10\nof,1010").size(), 3U);
}

TEST(PlainListParser, TreatsConsecutiveIntegersAsRowNumbers) {
  const std::vector<WordEntry> counted = parseEntries("the 900\nof 90\n7 9");
  EXPECT_EQ(parseEntries("sep=,\nrank,word,count\n1,the,900\n2,of,90\n3,7,9"), counted);
  EXPECT_EQ(parseEntries("101\tthe\t900\n102\tof\t90\n103\t7\t9"), counted);
  EXPECT_EQ(parseEntries("1  the  900\n2  of  90\n3  7  9"), counted);
  EXPECT_EQ(parseEntries("1,900,the\n2,90,of\n3,9,a"), parseEntries("the 900\nof 90\na 9"));
  EXPECT_EQ(parseEntries("222,a,1\n214,b,2\n200,c,3"), parseEntries("a 222\nb 214\nc 200"));
  EXPECT_EQ(parseEntries("1 a\n2 b\n3 c\n4 d\n5 e"), parseEntries("a 60\nb 30\nc 20\nd 15\ne 12"));
}

TEST(PlainListParser, RowNumbersOfAnAlphabeticalListAreNotRanks) {
  std::string numbered;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    numbered += fmt::format("{},{}x\n", letter - 'a' + 1, letter);
  }
  EXPECT_THAT(parseEntries(numbered), testing::Each(testing::Field(&WordEntry::frequency, 100)));
}

TEST(PlainListParser, HeaderDeterminesColumnRoles) {
  for (const std::string_view text : {
           "word\tpos\tcount\nthe\tDET\t1000\ncafé\tNOUN\t10",
           "POS;Length;Word Frequency;WORD\nDET;3;1000;the\nNOUN;4;10;café",
           "word,zipf\nthe,7.5\ncafé,5.5",
           "Wort;Zipf-Value\nthe;7,125\ncafé;5,125",
           "word,frequency rank\nthe,1\ncafé,100",
           "lemma,word,log frequency,rank,count\nx,the,3,7,1000\nx,café,1,7,10",
           "Häufigkeit|Wort\n1000|the\n10|café",
           ",word,freq\n0,the,1000\n1,café,10",
           "Top words of 2020,,\nSource: a novel,,\n\nword,count,\nthe,1000,\ncafé,10,",
           "id,word,count\n7,the,1000\n3,café,10\nTotal,,1010",
       }) {
    EXPECT_THAT(parseEntries(text), ElementsAre(WordEntry{"the", 210}, WordEntry{"café", 155}))
        << text;
  }
  EXPECT_THAT(parseEntries("note,word\nfirst,the\nsecond,café"),
              ElementsAre(WordEntry{"the", 100}, WordEntry{"café", 100}));
}

TEST(PlainListParser, ParsesDigitGroupsWhenDecimalMarkIsUnambiguous) {
  const std::vector<WordEntry> expected = parseEntries("a 2600000\nb 91000\nc 950");
  for (const std::string_view text : {
           "a,\"2,600,000\"\nb,\"91,000\"\nc,950",
           "a;2.600.000\nb;91.000\nc;950",
           "2\u00A0600\u00A0000;a\n91\u202F000;b\n950;c",
           "a\t2'600'000\nb\t91'000\nc\t950",
       }) {
    EXPECT_EQ(parseEntries(text), expected) << text;
  }
}

TEST(PlainListParser, RejectsCountsSplitAtAThousandsSeparator) {
  for (const std::string_view text : {
           "a,2,600,000\nb,91,000\nc,12,500\nd,950\ne,420\nf,75",
           "a,2,600,000\nb,91,000\nc,12,500\nd,9,950\ne,420",
           "word,count\na,2,600\nb,1,000",
           "2,600,a\n950,b\n420,c\n75,d",
           "a 2 600\nb 950\nc 420",
       }) {
    expectParseError(text, "thousands separator");
  }
}

TEST(PlainListParser, AmbiguityErrorListsCandidateColumns) {
  const std::string expectedMessage = "name one column \"word\"";
  expectParseError("900,the,0.1\n90,of,0.2\n9,a,0.3", "column 1 (such as \"90\"), column 3");
  expectParseError("1,a,9000\n2,b,900\n3,c,90\n3,d,90\n5,e,9", expectedMessage);
  expectParseError("word,length\nthe,3\ncafé,5", "column 2 (\"length\")");
  expectParseError("word,count_2019,count_2020\nthe,9,8\nof,5,1", "column 3 (\"count_2020\")");
  expectParseError("apple,banana,cherry", "which column is the word");
  expectParseError("of the 900\nin a 90", "which column is the word");
  expectParseError("N,a,90\nN,b,70\nN,c,50\nN,d,30\nN,e,20\nN,f,9", "which column is the word");
  expectParseError("a,4\nb,3\nc,5\nd,1\ne,6\nf,2", "counts or ranks");
  expectParseError("1 a\n2 b\n2 c\n4 d\n4 e\n4 f", "counts or ranks");
  expectParseError("a 7.73\nb 7.4\nc 6.1\nd 4\ne 2.5", "counts or Zipf values");
}

TEST(PlainListParser, TheFirstColumnsDirectiveResolvesAmbiguity) {
  const std::vector<WordEntry> expected = parseEntries("the 900\nof 90\na 90");
  for (const std::string text : {"900,the,0.1\n90,of,0.2\n90,a,0.3", "1,the,900\n2,of,90\n2,a,90",
                                 "entry,score\nthe,900\nof,90\na,90"}) {
    EXPECT_EQ(parseEntries(fmt::format("{}\n{}", kFirstColumnsDirective, text)), expected) << text;
  }
}

TEST(PlainListParser, ResultIsIndependentOfNamedColumnOrder) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const char separator = "\t;|, "[random() % 5];
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    std::ranges::shuffle(order, random);
    const auto joinCells = [&](const std::array<std::string, 4>& cells) {
      return fmt::format("{1}{0}{2}{0}{3}{0}{4}\n", separator, cells[order[0]], cells[order[1]],
                         cells[order[2]], cells[order[3]]);
    };
    std::string table = joinCells({"Word", "Count", "Rank", "Tag"});
    std::string expected = "word count\n";
    for (auto row = 1 + random() % 30; row > 0; --row) {
      const std::string word = fmt::format("w{}", row);
      const std::string count = std::to_string(1 + random() % 100'000);
      table += joinCells({word, count, std::to_string(random() % 50), "NOUN"});
      expected += fmt::format("{} {}\n", word, count);
    }
    EXPECT_EQ(parseEntries(table), parseEntries(expected)) << table;
  }
}

TEST(PlainListParser, SummaryListsColumnsAndMostFrequentWords) {
  EXPECT_EQ(parseWordList("word,rank\ncage,3\nto,1\ntoo,2", nativeUnicode()).metadata.summary,
            "read as word in column 1 (\"word\"), rank in column 2 (\"rank\"), from line 2; "
            "the commonest words are to, too, cage");
}

TEST(PlainListParser, RejectsWordColumnWithNonWords) {
  expectParseError("52,000 the\n900 cat", "ambiguous");
  expectParseError("the:52000\ncat:900", "entries such as \"cat:900\"");
  expectParseError("3\nhello/MS\ncat/S\nthe", "entries such as \"cat/S\"");
  expectParseError("1,52000\n2,900", "no column of words");
}

TEST(PlainListParser, RejectsUnnamedRanksWithMissingRows) {
  expectParseError("2,to\n3,of\n5,in\n6,it\n8,you\n9,too", "counts or ranks");
  std::string sparseRanks;
  for (int i = 1; i <= 30; ++i) sparseRanks += fmt::format("{},w{}\n", 9 * i + i % 4, i);
  expectParseError(sparseRanks, "counts or ranks");
  EXPECT_EQ(parseEntries("a 1\nb 3\nc 9\nd 80\ne 900").back(), (WordEntry{"e", 210}));
}

TEST(PlainListParser, AcceptsHeaderThatStartsWithHashButNotComment) {
  const std::vector<WordEntry> expected = parseEntries("word,rank\nthe,1\nof,90");
  for (const std::string_view text :
       {"#,Word,Rank\n1,the,1\n2,of,90", "#word\trank\nthe\t1\nof\t90",
        "# A comment\n# word rank\nthe 1\nof 90"}) {
    EXPECT_EQ(parseEntries(text), expected) << text;
  }
  EXPECT_EQ(parseEntries("# word list\nthe 90\nof 1"), parseEntries("the 90\nof 1"));
}

TEST(PlainListParser, SumsCountsOfRepeatedWord) {
  EXPECT_EQ(parseEntries("word,pos,count\nto,prep,600\ntoo,adv,1000\nto,inf,700\nto,adv,500"),
            parseEntries("to 1800\ntoo 1000"));
}

TEST(PlainListParser, SummaryNamesEntriesThatCannotBeSwiped) {
  EXPECT_THAT(parseWordList("to/S\ntoo\ntop\ntoe", nativeUnicode()).metadata.summary,
              testing::HasSubstr("cannot be swiped: 1, such as \"to/S\""));
}

TEST(PlainListParser, GetsTurkishCasingFromItsDotlessLetters) {
  EXPECT_EQ(readLexicon("Irak 5\nışık 9", nativeUnicode()).findWordsByPath(U"ırak").size(), 1);
  EXPECT_EQ(readLexicon("Irak 5\nlight 9", nativeUnicode()).findWordsByPath(U"irak").size(), 1);
}

std::vector<std::string> parseSpellings(std::string_view text) {
  std::vector<std::string> spellings;
  for (const WordEntry& entry : parseEntries(text)) spellings.push_back(entry.spelling);
  return spellings;
}

TEST(PlainListParser, ReadsAnySubsetOfNamesAndPhrasesInAnyOrder) {
  std::vector<std::string> names{"King's Cross",
                                 "New York",
                                 "Node.js",
                                 "jo@example.org",
                                 "Quorbix",
                                 "Microsoft Word",
                                 "Bank of England",
                                 "AC/DC",
                                 "C++",
                                 "km/h",
                                 "https://a.org/b",
                                 "Acme Inc.",
                                 "Ростов на Дону",
                                 "תל אביב",
                                 "e.g.",
                                 "ice cream",
                                 "R2-D2"};
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::ranges::shuffle(names, random);
    std::vector<std::string> expected(names.begin(), names.begin() + 1 + random() % names.size());
    if (expected.size() > 1) {
      expected.insert(expected.begin() + random() % expected.size(),
                      trial % 2 == 0 ? "Windows 11" : "Washington, D.C.");
    }
    const std::string text = fmt::format("{}", fmt::join(expected, trial % 3 == 0 ? "\r\n" : "\n"));
    EXPECT_EQ(parseSpellings(text), expected) << text;
  }
}

TEST(PlainListParser, ReadsPhrasesWithCounts) {
  for (const std::string_view text :
       {"New York 1000\nQuorbix 10", "word count\nNew York 1000\nQuorbix 10",
        "New York,1000\nQuorbix,10", "1000\tNew York\n10\tQuorbix",
        "\"New York\" 1000\nQuorbix 10"}) {
    EXPECT_THAT(parseEntries(text),
                ElementsAre(WordEntry{"New York", 210}, WordEntry{"Quorbix", 155}))
        << text;
  }
  EXPECT_THAT(parseSpellings("word count\nNew York 90\nSan Jose 7"),
              ElementsAre("New York", "San Jose"));
}

TEST(PlainListParser, RequiresQuotesWhereANumberMayBeACount) {
  expectParseError("iPhone 15\nPixel 9\nQuorbix", "in double quotes");
  expectParseError("the\nof\ncat 12", "line 3 of the word list: expected one word");
  EXPECT_THAT(parseSpellings("\"iPhone 15\"\n\"Pixel 9\"\nQuorbix"),
              ElementsAre("iPhone 15", "Pixel 9", "Quorbix"));
}

TEST(PlainListParser, DoesNotReadTaggedWordsAsPhrases) {
  EXPECT_THAT(parseSpellings("word tag\nthe DET\ncat NOUN"), ElementsAre("the", "cat"));
  expectParseError("a DET\nthe DET\ncat NOUN\ndog NOUN\ncow NOUN", "which column is the word");
}

TEST(WordList, RunningTextErrorNamesTheTextOption) {
  std::string longLine;
  while (longLine.size() < 3'000'000) longLine += "and so on, ";
  for (const std::string& text : std::vector<std::string>{
           "It rained all day, so we stayed in and read.\nNobody called.\n",
           "Chapter 1\n\nIt rained all day, so we stayed in and read until the lamp\nwent out.",
           "Das ist ein Haus.\nDer Hund schläft im Garten.\nWo bist du?",
           "wake me up at nine\nplay some jazz for me\nwhat time is it",
           "1\tIt rained all day in the hills.\n2\tNobody called us.",
           "आज मौसम अच्छा है।\nमैं घर जा रहा हूँ।", longLine}) {
    expectParseError(text, "lexicon build --text");
    EXPECT_EQ(classifyText(text, nativeUnicode()), TextKind::kRunningText) << text.substr(0, 99);
  }
}

TEST(WordList, MixOfWordsAndSentencesIsAmbiguous) {
  const std::string_view text = "Quorbix\nKing's Cross\nsee you at the station\nNode.js";
  EXPECT_EQ(classifyText(text, nativeUnicode()), TextKind::kAmbiguous);
  EXPECT_EQ(parseEntries(text).size(), 4);
  const std::string_view table = "word,count,meaning\ncat,9,a small animal that purrs a lot.";
  EXPECT_EQ(classifyText(table, nativeUnicode()), TextKind::kWordList);
}

TEST(WordList, ErrorNamesOtherDictionaryFormats) {
  for (const auto& [bytes, name] : std::vector<std::pair<std::string_view, std::string>>{
           {"5\nhello/ms\ncat\ndog\ncow\ncaf\xE9", "Hunspell dictionary"},
           {"SET UTF-8\nSFX S Y 1\nSFX S 0 s .", "Hunspell affix"},
           {"\x78\xB1\x01\0\0"sv, "version 1"},
           {"\xC8\0\x05"sv, "AnySoftKeyboard"},
           {"<?xml version=\"1.0\"?>\n<wordlist><w f=\"9\">cat</w></wordlist>", "XML word list"},
           {"dictionary=mine;version=1\n w=cat;f=255;l=en\n", "FlorisBoard"},
           {"OOoUserDict1\nlang: en-US\ntype: positive\n---\ncat", "LibreOffice"},
           {"personal_ws-1.1 en 1\ncat", "Aspell"},
           {"SQLite format 3\0"sv, "SQLite"},
           {"\\data\\\nngram 1=2", "ARPA"},
           {"\uFEFF{\"cat\": 9}", "JSON"}}) {
    expectParseError(bytes, name);
  }
  EXPECT_THAT(parseSpellings("GGUF\nBDic\n<3"), ElementsAre("GGUF", "BDic", "<3"));
}

TEST(GboardListParser, KeepsPhrasesAndAddresses) {
  EXPECT_THAT(parseSpellings("# Gboard Dictionary version:1\nkx\tKing's Cross\t\n"
                             "omw\tI am on my way, see you soon.\t\n\tjo@example.org\t\n"),
              ElementsAre("King's Cross", "I am on my way, see you soon.", "jo@example.org"));
}

TEST(GboardListParser, ReadsEveryWordAndNoShortcut) {
  const WordList list = parseWordList(
      "# Gboard Dictionary version:1\r\nbx\tblixen\tde-DE\r\n\tWrozzle\tde\r\n#n\tnumbrel\tde\r\n",
      nativeUnicode());
  EXPECT_THAT(list.entries, ElementsAre(WordEntry{"blixen", 100}, WordEntry{"Wrozzle", 100},
                                        WordEntry{"numbrel", 100}));
  EXPECT_EQ(list.metadata.language, "de");
}

TEST(GboardListParser, UsesFormatLineAndWarnsAboutOverlongEntry) {
  const WordList list = parseWordList(
      "# Gboard Dictionary version:2\n# Gboard Dictionary format:word\tshortcut\nblixen\tbx\n" +
          std::string(70, 'x') + "\taddress\n",
      nativeUnicode());
  EXPECT_THAT(list.entries, ElementsAre(WordEntry{"blixen", 100}));
  EXPECT_THAT(list.metadata.warning, testing::StartsWith("left out line 4"));
}

TEST(PlainListParser, AssignsDefaultFrequencyWithoutCounts) {
  EXPECT_THAT(parseEntries("word\nnan\n"),
              ElementsAre(WordEntry{"word", 100}, WordEntry{"nan", 100}));
}

TEST(PlainListParser, ErrorDescribesTheCause) {
  expectParseError("", "no words");
  expectParseError("a 1\nb -2\n", "line 2 of the word list: expected one word");
  expectParseError("a 1,000\nb 2\n", "counts such as 1,000 in column 2");
  expectParseError("a 12K\nb 2\nc 7\n", "line 1 of the word list: expected one word");
  expectParseError("a 1\nb\n", "line 2 of the word list: either every word has a count");
  expectParseError("a;12.000\nb;500\n", "ambiguous");
  expectParseError("a\ncaf\xE9\n", "line 2 of the word list is not UTF-8");
  expectParseError("a\0\n\0"sv, "save the file as UTF-8");
  expectParseError("a\n" + std::string(65, 'b'), "line 2 of the word list: a word is longer");
}

std::string makeWordList(int count) {
  std::string list;
  for (int i = 0; i < count; ++i) list += fmt::format("w{} 5\n", i);
  return list;
}

TEST(WordList, SkipsAndReportsOneInvalidLinePerThousandWords) {
  const std::string invalidLines = "w 7 9\n" + std::string(65, 'x') + " 1\n";
  const Lexicon lexicon = readLexicon(makeWordList(2000) + invalidLines, nativeUnicode());
  EXPECT_EQ(lexicon.size(), 2000);
  EXPECT_THAT(lexicon.metadata().warning,
              testing::MatchesRegex("left out line 2001 .* expected one word.* also line 2002"));
  expectParseError(makeWordList(1999) + invalidLines, "line 2000 of the word list");
}

TEST(WordList, SkipsPhrasesWithNumbersAndExcessiveCombiningMarks) {
  std::string overAccentedLetter = "z";
  for (int i = 0; i < 300; ++i) overAccentedLetter += "\u0301";
  for (const std::string& invalidLines :
       {overAccentedLetter + " 1\n", std::string("route 66 1200\n")}) {
    const Lexicon lexicon =
        readLexicon(makeWordList(1000) + invalidLines + "e\u0301 5", nativeUnicode());
    EXPECT_THAT(lexicon.metadata().warning, testing::StartsWith("left out line 1001"));
    EXPECT_EQ(lexicon.findWordsByPath(U"é").size(), 1);
  }
}

TEST(WordList, RejectsRatherThanSkipsCountWithThousandsSeparator) {
  expectParseError("the 1,000\n" + makeWordList(2000), "counts such as 1,000");
  for (const char* line : {"the\t1 000\n", "the,\"1,000\"\n"}) {
    expectParseError(line + makeWordList(2000), "line 1 of the word list");
  }
}

}  // namespace
}  // namespace anyswipe
