#include "core/text/running_text.h"

#include <random>

#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

/// Returns the words of `text` and a symbol for each other token, each followed by a space.
std::string describeTokens(std::string_view text) {
  std::string description;
  TextTokenizer tokenizer(text);
  while (const auto token = tokenizer.readToken()) {
    description += token->kind == TextToken::Kind::kWord    ? token->text
                   : token->kind == TextToken::Kind::kCode  ? "#"
                   : token->kind == TextToken::Kind::kComma ? ","
                                                            : ".";
    description += ' ';
  }
  return description;
}

TEST(TextTokenizer, KeepsInnerJoinersAndMarks) {
  for (const std::string word : {"l'homme", "qu’il", "well-known", "col·legi", "می\u200Cخواهم",
                                 "צה\"ל", "नमस्ते", "cafe\u0301", "пам'ять", "한국어"}) {
    EXPECT_EQ(describeTokens("«" + word + "»"), word + " ");
  }
}

TEST(TextTokenizer, SkipsQuotesDashesAndEmoji) {
  EXPECT_EQ(describeTokens("'one' --two--three—four (_five_) 😀six"),
            "one two three four five six ");
}

TEST(TextTokenizer, ReadsNumbersAndAddressesAsOneToken) {
  for (const std::string code : {"3.5", "1,000", "10:30", "2nd", "۱۲", "१२", "bob@example.org",
                                 "https://example.org/a_b?c=d&e", "z.B", "#tag"}) {
    EXPECT_EQ(describeTokens("see " + code + ", then"), "see # , then ") << code;
  }
  EXPECT_EQ(describeTokens("the end.Next"), "the end . Next ");
}

TEST(TextTokenizer, FindsSentenceEndsOfEachScript) {
  EXPECT_EQ(describeTokens("है। کیا؟ ہے۔ نعم، Τι; Այո։"), "है . کیا . ہے . نعم , Τι . Այո . ");
  EXPECT_EQ(describeTokens("¿Sí, ¿qué?"), ". Sí , qué . ");
}

TEST(TextTokenizer, MarksWordsThatMayBeCapitalizedByPosition) {
  TextTokenizer tokenizer("One two, three: Four \"Five. Six");
  std::vector<std::string_view> initialWords;
  while (const auto token = tokenizer.readToken()) {
    if (token->isInitial) initialWords.push_back(token->text);
  }
  EXPECT_THAT(initialWords, testing::ElementsAre("One", "Four", "Five", "Six"));
}

TEST(TextTokenizer, TokensOfRandomTextAreOrderedAndValidUtf8) {
  constexpr std::u32string_view kCharacters = U"aB3'’-\u200C.,:/@# \n\"א😀";
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::u32string characters(random() % 12, ' ');
    for (char32_t& character : characters) character = kCharacters[random() % kCharacters.size()];
    const std::string text = toUtf8(characters);
    const char* previousEnd = text.data();
    TextTokenizer tokenizer(text);
    while (const auto token = tokenizer.readToken()) {
      ASSERT_TRUE(!token->text.empty() && isUtf8(token->text)) << text;
      ASSERT_GE(token->text.data(), previousEnd) << text;
      previousEnd = token->text.data() + token->text.size();
    }
  }
}

TEST(NormalizeWord, ComposesAccentsAndReplacesTypographicJoiners) {
  EXPECT_EQ(normalizeWord("L’e\u0301te\u0301\u2011ci\u00ADel", nativeUnicode()), "L'été-ciel");
}

}  // namespace
}  // namespace anyswipe
