// Transformations of the layout or the swipe that carry no information about the word must not
// change the result of a confident decode.
#include <functional>

#include "core/simulation/random_layout.h"
#include "core/text/letters.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

constexpr int kCaseCount = 40;
/// In nats. A decode is confident if its top word leads the second by at least this margin.
constexpr float kConfidentMargin = 3;
constexpr std::u32string_view kLatinLetters = U"abcdefghijklmnopqrstuvwxyz";

/// A layout, a word list, and a swipe of one of those words.
struct TestCase {
  Layout layout;
  std::vector<WordEntry> words;
  std::string expectedWord;
  std::vector<Point> points;

  [[nodiscard]] std::vector<Key> keys() const {
    return {layout.keys().begin(), layout.keys().end()};
  }
};

/// Returns 1% of the English words, in runs of five consecutive entries so that each has similar
/// words.
const std::vector<WordEntry>& getEnglishWordSample() {
  static const auto kWords = [] {
    std::vector<WordEntry> words;
    const Lexicon& lexicon = *test::getEnglishLexicon();
    for (WordId word = 0; word < lexicon.size(); ++word) {
      const std::string_view spelling = lexicon.spelling(word);
      const bool isLowercaseAscii =
          std::ranges::all_of(spelling, [](char c) { return c >= 'a' && c <= 'z'; });
      if (word % 500 < 5 && isLowercaseAscii)
        words.push_back({std::string(spelling), lexicon.frequency(word)});
    }
    return words;
  }();
  return kWords;
}

/// Returns a random layout and a swipe with moderate noise, sampled at 240 Hz.
TestCase makeRandomTestCase(std::uint64_t seed) {
  Random random(seed);
  const Layout layout = makeRandomLayout(std::u32string(kLatinLetters), random);
  const std::vector<WordEntry>& words = getEnglishWordSample();
  const std::string& expectedWord = words[random.uniformIndex(words.size())].spelling;
  const SwipeStyle style{
      .overlap = 0.25F, .aimStdDev = {0.2F, 0.15F}, .sampleIntervalMs = 1000 / 240.0F};
  return {layout, words, expectedWord, test::simulateWordSwipe(expectedWord, layout, style, seed)};
}

/// Tests both engines. If `transform` changes the correct word, it must update `expectedWord`.
void expectInvariantTo(const std::function<void(TestCase&, Random&)>& transform) {
  const auto lexicon = test::makeTestLexicon(getEnglishWordSample());
  int confidentCount = 0;
  for (int seed = 0; seed < kCaseCount; ++seed) {
    const TestCase testCase = makeRandomTestCase(seed);
    TestCase transformed = testCase;
    Random random(kCaseCount + seed);
    transform(transformed, random);
    test::TestDecoder originalDecoder(testCase.layout, lexicon);
    test::TestDecoder transformedDecoder(
        transformed.layout,
        transformed.words == testCase.words ? lexicon : test::makeTestLexicon(transformed.words));

    for (const bool isNeural : {true, false}) {
      const auto decodeTopTwo = [&](test::TestDecoder& testDecoder, const TestCase& input) {
        return isNeural ? testDecoder.decode(input.points, {.count = 2})
                        : testDecoder.decoder.matchTemplates(input.points, {.count = 2});
      };
      const std::vector<Candidate> original = decodeTopTwo(originalDecoder, testCase);
      if (original.size() < 2 || original[0].word != testCase.expectedWord ||
          original[0].parts.total() < original[1].parts.total() + kConfidentMargin) {
        continue;
      }
      ++confidentCount;
      EXPECT_EQ(decodeTopTwo(transformedDecoder, transformed).at(0).word, transformed.expectedWord)
          << "seed " << seed << (isNeural ? ", neural" : ", templates");
    }
  }
  EXPECT_GT(confidentCount, kCaseCount) << "too few confident decodes to test the invariance";
}

TEST(DecoderInvariance, TranslatingAndScalingLayoutAndSwipePreservesTopWord) {
  expectInvariantTo([](TestCase& testCase, Random& random) {
    const Vec2 scale{random.uniform(0.1F, 1), random.uniform(0.1F, 1)};
    const Vec2 shift{random.uniform(0, 1 - scale.x), random.uniform(0, 1 - scale.y)};
    const auto applyScale = [&](Vec2 size) { return Vec2{size.x * scale.x, size.y * scale.y}; };
    std::vector<Key> keys = testCase.keys();
    for (Key& key : keys)
      key.rect = {applyScale(key.rect.center) + shift, applyScale(key.rect.halfSize)};
    testCase.layout = Layout(keys, testCase.layout.info());
    for (Point& point : testCase.points) {
      point = {point.x * scale.x + shift.x, point.y * scale.y + shift.y, point.t + 1.8e12};
    }
  });
}

TEST(DecoderInvariance, ReorderingKeysPreservesTopWord) {
  expectInvariantTo([](TestCase& testCase, Random& random) {
    std::vector<Key> keys = testCase.keys();
    std::ranges::shuffle(keys, std::mt19937(random.uniformIndex(1000)));
    testCase.layout = Layout(keys, testCase.layout.info());
  });
}

TEST(DecoderInvariance, SubstitutingLettersPreservesTopWord) {
  expectInvariantTo([](TestCase& testCase, Random& random) {
    std::u32string replacements = U"abcxyzабвгджзαβγδθשלוםあい𐑐𐑑";
    std::ranges::shuffle(replacements, std::mt19937(random.uniformIndex(1000)));
    const auto substituteLetters = [&](std::u32string letters) {
      for (char32_t& letter : letters) letter = replacements.at(kLatinLetters.find(letter));
      return letters;
    };
    std::vector<Key> keys = testCase.keys();
    for (Key& key : keys) key.letters = substituteLetters(key.letters);
    testCase.layout = Layout(keys, testCase.layout.info());
    for (WordEntry& word : testCase.words)
      word.spelling = toUtf8(substituteLetters(toCodePoints(word.spelling)));
    testCase.expectedWord = toUtf8(substituteLetters(toCodePoints(testCase.expectedWord)));
  });
}

TEST(DecoderInvariance, DownsamplingToAsLowAs30HzPreservesTopWord) {
  expectInvariantTo([](TestCase& testCase, Random& random) {
    const std::size_t stride = 2 + random.uniformIndex(7);
    std::vector<Point> downsampled;
    for (std::size_t i = 0; i + 1 < testCase.points.size(); i += stride)
      downsampled.push_back(testCase.points[i]);
    downsampled.push_back(testCase.points.back());
    testCase.points = downsampled;
  });
}

}  // namespace
}  // namespace anyswipe
