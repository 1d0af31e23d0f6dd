#include "core/lexicon/personal/user_dictionary.h"

#include <fmt/format.h>

#include "core/text/last_words.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using test::throwsError;

void learnWord(UserDictionary& dictionary, std::string_view word, std::string_view text = "") {
  dictionary.learn(word, text, nativeUnicode());
}

TEST(UserDictionary, LearnedPairHasLargerBonusThanWordAlone) {
  UserDictionary dictionary;
  learnWord(dictionary, "Zoe\u0308", "ПРИВЕТ, ");
  EXPECT_TRUE(dictionary.contains("Zoë"));
  EXPECT_EQ(dictionary.computeBonus("привет", "other"), 0);
  EXPECT_GT(dictionary.computeBonus("other", "Zoë"), 0);
  EXPECT_GT(dictionary.computeBonus("привет", "Zoë"), dictionary.computeBonus("other", "Zoë"));
}

TEST(UserDictionary, BonusGrowsWithUseCountUpToMaximum) {
  UserDictionary dictionary;
  learnWord(dictionary, "hiya");
  const float initialBonus = dictionary.computeBonus(kSentenceStart, "hiya");
  const int initialFrequency = dictionary.toLexiconEntries().at(0).frequency;
  for (int use = 0; use < 1000; ++use) learnWord(dictionary, "hiya");
  EXPECT_GT(dictionary.computeBonus(kSentenceStart, "hiya"), initialBonus);
  EXPECT_LE(dictionary.computeBonus(kSentenceStart, "hiya"), UserDictionary::kMaxBonus);
  EXPECT_GT(dictionary.toLexiconEntries().at(0).frequency, initialFrequency);
}

TEST(UserDictionary, EvictsLeastRecentlyUsedAcrossSerialization) {
  UserDictionary dictionary;
  for (const char* word : {"kept", "stale"}) learnWord(dictionary, word);
  for (std::size_t i = 0; i < 2 * UserDictionary::kMaxPairCount; ++i) {
    learnWord(dictionary, fmt::format("w{}", i));
    if (i % 3000 != 2999) continue;
    learnWord(dictionary, "kept");
    dictionary = UserDictionary::fromJson(dictionary.toJson());
  }
  EXPECT_TRUE(dictionary.contains("kept"));
  EXPECT_FALSE(dictionary.contains("stale"));
  EXPECT_LE(dictionary.toLexiconEntries().size(), UserDictionary::kMaxWordCount);
  EXPECT_LE(dictionary.toJson()["pairs"].size(), UserDictionary::kMaxPairCount);
}

TEST(UserDictionary, RoundTripsThroughJson) {
  const Json saved =
      Json::parse(R"({"words": [["b", 1], ["a", 2]], "pairs": [[". b", 1], ["b a", 2]]})");
  UserDictionary dictionary;
  learnWord(dictionary, "a", "b");
  learnWord(dictionary, "b");
  learnWord(dictionary, "a", "b");
  EXPECT_EQ(dictionary.toJson(), saved);
  EXPECT_EQ(UserDictionary::fromJson(saved).computeBonus("b", "a"),
            dictionary.computeBonus("b", "a"));
}

TEST(UserDictionary, RejectsInvalidWordsAndJson) {
  UserDictionary dictionary;
  EXPECT_THAT([&] { learnWord(dictionary, std::string(65, 'a')); }, throwsError("limit of 64"));
  EXPECT_THAT([&] { learnWord(dictionary, ""); }, throwsError("empty"));
  EXPECT_TRUE(dictionary.empty());
  for (const char* text : {"3", "{}", R"({"words": [["a", -1]]})", R"({"words": [[1, 1]]})"}) {
    EXPECT_THAT([&] { UserDictionary::fromJson(Json::parse(text)); },
                throwsError("\"words\" must"));
  }
}

}  // namespace
}  // namespace anyswipe
