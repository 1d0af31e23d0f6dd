#include <map>

#include "core/decoder/search/alignment.h"
#include "core/decoder/search/beam_search.h"
#include "core/simulation/random.h"
#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

constexpr int kLetterCount = 3;
constexpr int kStepCount = 6;

/// A lexicon of all words of one to four letters from a, b and c, on a layout of those three keys.
struct ToyVocabulary {
  ToyVocabulary() {
    std::vector<WordEntry> entries{{"a"}, {"b"}, {"c"}};
    for (std::size_t i = 0; entries[i].spelling.size() < 4; ++i) {
      for (const char letter : {'a', 'b', 'c'}) {
        entries.push_back({entries[i].spelling + letter, static_cast<std::uint8_t>(7 * i)});
      }
    }
    lexicon = test::makeTestLexicon(entries);
    keys.emplace(test::makeGridLayout({U"abc"}), lexicon->alphabet());
  }

  [[nodiscard]] std::string getWord(NodeId node) const {
    return std::string(lexicon->spelling(lexicon->trie().words(node).front()));
  }

  std::shared_ptr<const Lexicon> lexicon;
  std::optional<KeyMap> keys;
};

Emissions makeRandomEmissions(std::uint64_t seed, float maxGate = 0.95F) {
  Random random(seed);
  Emissions emissions;
  emissions.resize(kStepCount, kLetterCount);
  for (int step = 0; step < kStepCount; ++step) {
    const float gate = random.uniform(0.01F, maxGate);
    const float split = random.uniform(0.1F, 0.9F);
    const float secondSplit = random.uniform(0.1F, 0.9F);
    emissions.blank(step) = 1 - gate;
    std::ranges::copy(std::array{gate * split, gate * (1 - split) * secondSplit,
                                 gate * (1 - split) * (1 - secondSplit)},
                      emissions.row(step).begin());
  }
  return emissions;
}

std::string collapseRepeats(std::string word) {
  word.erase(std::unique(word.begin(), word.end()), word.end());
  return word;
}

/// Returns the probability of each collapsed label sequence, by enumerating all CTC alignments.
std::map<std::string, double> enumerateAlignments(const Emissions& emissions) {
  std::map<std::string, double> totals;
  for (int labeling = 0; labeling < std::pow(kLetterCount + 1, emissions.stepCount()); ++labeling) {
    std::string collapsed;
    double probability = 1;
    int previous = kLetterCount;
    for (int step = 0, remainingLabels = labeling; step < emissions.stepCount();
         ++step, remainingLabels /= kLetterCount + 1) {
      const int label = remainingLabels % (kLetterCount + 1);
      probability *= label == kLetterCount ? emissions.blank(step) : emissions.row(step)[label];
      if (label != kLetterCount && label != previous) collapsed += static_cast<char>('a' + label);
      previous = label;
    }
    totals[collapsed] += probability;
  }
  return totals;
}

TEST(BeamSearch, WideBeamMatchesBruteForce) {
  const ToyVocabulary vocabulary;
  BeamSearch search(
      {.beamWidth = 500, .pruneMargin = 60, .lookAheadWeight = 0.02F, .lengthBonus = 2});
  for (int seed = 0; seed < 10; ++seed) {
    const Emissions emissions = makeRandomEmissions(seed);
    const auto totals = enumerateAlignments(emissions);
    const auto hits = search.run(emissions, vocabulary.lexicon->trie(), *vocabulary.keys);
    ASSERT_EQ(hits.size(), vocabulary.lexicon->size());
    for (const SearchHit& hit : hits) {
      const std::string collapsed = collapseRepeats(vocabulary.getWord(hit.node));
      EXPECT_EQ(hit.length, collapsed.size());
      EXPECT_NEAR(hit.logProbability, std::log(totals.at(collapsed)), 1e-3)
          << vocabulary.getWord(hit.node);
    }
  }
}

TEST(BeamSearch, MatchesBruteForceOnRandomLexicons) {
  BeamSearch search(
      {.beamWidth = 200, .pruneMargin = 60, .lookAheadWeight = 0.02F, .lengthBonus = 2});
  for (int seed = 0; seed < 25; ++seed) {
    Random random(seed);
    std::vector<WordEntry> entries{{"abc"}};
    for (std::size_t count = random.uniformIndex(30); count > 0; --count) {
      std::string word(1 + random.uniformIndex(kStepCount), 'a');
      for (char& letter : word) letter = static_cast<char>('a' + random.uniformIndex(kLetterCount));
      entries.push_back({word, static_cast<std::uint8_t>(random.uniformIndex(256))});
    }
    const auto lexicon = test::makeTestLexicon(entries);
    const KeyMap keys(test::makeGridLayout({U"abc"}), lexicon->alphabet());
    const Emissions emissions = makeRandomEmissions(seed);
    const auto totals = enumerateAlignments(emissions);

    const auto hits = search.run(emissions, lexicon->trie(), keys);
    ASSERT_EQ(hits.size(), lexicon->size()) << "seed " << seed;
    for (const SearchHit& hit : hits) {
      const std::string word(lexicon->spelling(lexicon->trie().words(hit.node).front()));
      EXPECT_NEAR(hit.logProbability, std::log(totals.at(collapseRepeats(word))), 1e-3)
          << word << ", seed " << seed;
    }
  }
}

TEST(BeamSearch, PaperRulesEmitDoubledLetterInTwoStepsWithoutBlank) {
  const ToyVocabulary vocabulary;
  Emissions emissions;
  emissions.resize(2, kLetterCount);
  for (const int step : {0, 1}) {
    emissions.blank(step) = 0.1F;
    std::ranges::copy(std::array{0.7F, 0.1F, 0.1F}, emissions.row(step).begin());
  }
  BeamSearch search({.rules = SearchRules::kPaper, .beamWidth = 100});
  std::map<std::string, float> probabilities;
  for (const SearchHit& hit : search.run(emissions, vocabulary.lexicon->trie(), *vocabulary.keys)) {
    probabilities[vocabulary.getWord(hit.node)] = std::exp(hit.logProbability);
  }
  EXPECT_NEAR(probabilities["aa"], 0.49, 1e-4);
  EXPECT_NEAR(probabilities["a"], 0.49, 1e-4);  // The best alignment, not the sum over alignments.
  EXPECT_FALSE(probabilities.contains("aaa"));
}

TEST(BeamSearch, WidensBeamToReachMinHitCount) {
  const ToyVocabulary vocabulary;
  BeamSearch search({.beamWidth = 4, .pruneMargin = 1});
  EXPECT_LT(search.run(makeRandomEmissions(1), vocabulary.lexicon->trie(), *vocabulary.keys).size(),
            30);
  EXPECT_GE(
      search.run(makeRandomEmissions(1), vocabulary.lexicon->trie(), *vocabulary.keys, 30).size(),
      30);
}

TEST(CtcAligner, MatchesBruteForceAndAlignsKeysToIncreasingSteps) {
  const ToyVocabulary vocabulary;
  const Emissions emissions = makeRandomEmissions(3);
  std::vector<KeyAlignment> alignments;
  const float logProbability =
      CtcAligner().align(std::vector<Symbol>{0, 1, 1, 2}, emissions, *vocabulary.keys, alignments);
  EXPECT_NEAR(logProbability, std::log(enumerateAlignments(emissions).at("abc")), 1e-4);
  ASSERT_EQ(alignments.size(), 3);
  EXPECT_TRUE(alignments[1].isDoubled && !alignments[0].isDoubled && !alignments[2].isDoubled);
  EXPECT_TRUE(alignments[0].step < alignments[1].step && alignments[1].step < alignments[2].step);
}

TEST(Emissions, MergingLowActivityStepsPreservesProbabilityWithin5Percent) {
  const Emissions original = makeRandomEmissions(4, 0.05F);
  Emissions merged;
  mergeLowActivitySteps(original, merged);
  EXPECT_LE(merged.stepCount(), kStepCount / 2);
  for (const char* word : {"", "a", "b", "c"}) {
    EXPECT_NEAR(enumerateAlignments(merged).at(word) / enumerateAlignments(original).at(word), 1,
                0.05)
        << word;
  }
}

}  // namespace
}  // namespace anyswipe
