#include "core/layout/unswipeable_words.h"

#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

TEST(UnswipeableWords, ListsTheMostFrequentWithTheirMissingLetters) {
  const auto lexicon = test::makeTestLexicon({{"café", 200},
                                              {"Node.js", 200},
                                              {"Straße", 200},
                                              {"да-да", 90},
                                              {"π-meson", 120},
                                              {"42", 10},
                                              {"бля", 250, ProfanityLevel::kSwearWord}});
  const UnswipeableWords words = findUnswipeableWords(*lexicon, test::loadBuiltInLayout("qwerty"));
  EXPECT_EQ(words.count, 4);
  EXPECT_THAT(
      words.examples,
      testing::ElementsAre(testing::FieldsAre("π-meson", "π"), testing::FieldsAre("да-да", "да"),
                           testing::FieldsAre("42", testing::AnyOf("2", "4"))));
}

TEST(UnswipeableWords, LimitsTheExamplesButNotTheCount) {
  std::vector<WordEntry> entries;
  for (std::uint8_t i = 1; i <= 30; ++i) entries.push_back({std::string(i, 'z'), i});
  const UnswipeableWords words =
      findUnswipeableWords(*test::makeTestLexicon(entries), test::makeGridLayout({U"ab"}));
  EXPECT_EQ(words.count, 30);
  ASSERT_EQ(words.examples.size(), UnswipeableWords::kMaxExampleCount);
  EXPECT_EQ(words.examples.front().word.size(), 30);
  EXPECT_EQ(words.examples.back().word.size(), 21);
}

TEST(UnswipeableWords, AcceptsAnEmptyLexicon) {
  EXPECT_EQ(findUnswipeableWords(*test::makeTestLexicon({}), test::makeGridLayout({U"ab"})).count,
            0);
}

}  // namespace
}  // namespace anyswipe
