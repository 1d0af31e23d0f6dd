#include "core/lexicon/context/builder/context_training.h"

#include <array>
#include <cmath>
#include <random>

#include "core/lexicon/context/builder/row_fitting.h"
#include "core/lexicon/context/context_model.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

/// Returns sentences of a toy grammar, in which a noun's ending agrees with its article, and a verb
/// agrees with the pronoun that is two words before it. Each noun occurs about once.
std::string generateAgreementText() {
  std::mt19937 random(5);
  const auto generateStem = [&] {
    std::string stem(5, ' ');
    for (char& letter : stem) letter = static_cast<char>('b' + random() % 12);
    return stem;
  };
  std::string text;
  for (int sentence = 0; sentence < 3000; ++sentence) {
    const bool isPlural = random() % 2 == 0;
    text += isPlural ? "They" : "She";
    text += std::array{" often", " never", " can't"}[random() % 3];
    text += isPlural ? " see " : " sees ";
    text += random() % 2 == 0 ? "la " + generateStem() + "a" : "el " + generateStem() + "o";
    text += random() % 2 == 0 ? " with Tom.\n" : ", in Paris today.\n";
  }
  return text;
}

std::string trainAgreementModel(std::size_t maxCompressedBytes = 600'000) {
  const TextCorpus corpus =
      tokenizeCorpus(std::array{TextSource{generateAgreementText()}}, nativeUnicode(), {});
  return trainContextModel(corpus, nativeUnicode(), {maxCompressedBytes, {"Tom"}});
}

class TrainedContextModel : public testing::Test {
 protected:
  static const ContextModel& getModel() {
    static const ContextModel model(trainAgreementModel());
    return model;
  }
  static float computeRatio(std::string_view text, std::string_view word) {
    return getModel().computeLogProbabilityRatio(getModel().findHistory(text, nativeUnicode()),
                                                 word);
  }
  static std::vector<ContextModel::Prediction> predictWords(std::string_view text,
                                                            std::size_t count) {
    return getModel().predictWords(getModel().findHistory(text, nativeUnicode()), count);
  }
};

TEST_F(TrainedContextModel, LearnsAgreementAcrossAWord) {
  EXPECT_GT(computeRatio("She often ", "sees"), computeRatio("She often ", "see") + 2);
  EXPECT_GT(computeRatio("They never ", "see"), computeRatio("They never ", "sees") + 2);
}

TEST_F(TrainedContextModel, ScoresUnknownWordsByTheirEndings) {
  EXPECT_GT(computeRatio("see la ", "zzzba"), computeRatio("see la ", "zzzbo") + 2);
  EXPECT_GT(computeRatio("see el ", "zzzbo"), computeRatio("see el ", "zzzba") + 2);
}

TEST_F(TrainedContextModel, FindsHistoryInAnyCaseAndByItsLastPart) {
  const float expected = computeRatio("She can't ", "sees");
  for (const char* text : {"she can't", "SHE CAN’T ", "she cant ", "Yes. “She can't "}) {
    EXPECT_EQ(computeRatio(text, "sees"), expected) << text;
  }
  EXPECT_EQ(computeRatio("in paris ", "today"), computeRatio("in Paris ", "today"));
  EXPECT_EQ(computeRatio("She not-often ", "sees"), computeRatio("She often ", "sees"));
  EXPECT_EQ(computeRatio("d'they often ", "see"), computeRatio("They often ", "see"));
}

TEST_F(TrainedContextModel, DistinguishesTheCaseOfTheNextWord) {
  EXPECT_GT(computeRatio("in ", "Paris"), computeRatio("in ", "paris") + 2);
  EXPECT_EQ(computeRatio("She ", "can’t"), computeRatio("She ", "can't"));
}

TEST_F(TrainedContextModel, PredictsWordsWithTheirProbabilities) {
  const auto predictions = predictWords("They often see ", 3);
  ASSERT_EQ(predictions.size(), 3);
  EXPECT_THAT((std::array{predictions[0].spelling, predictions[1].spelling}),
              testing::UnorderedElementsAre("la", "el"));
  EXPECT_NEAR(std::exp(predictions[0].logProbability), 0.5, 0.15);
  EXPECT_LT(std::exp(predictions[2].logProbability), 0.02);
  EXPECT_TRUE(predictWords("They ", 0).empty());
}

TEST_F(TrainedContextModel, NeverPredictsPunctuationPatternsOrExcludedWords) {
  std::vector<std::string> spellings;
  for (const auto& prediction : predictWords("with ", 1000)) {
    spellings.push_back(prediction.spelling);
  }
  EXPECT_THAT(spellings,
              testing::UnorderedElementsAre("they", "she", "often", "never", "can't", "see", "sees",
                                            "la", "el", "with", "in", "Paris", "today"));
}

TEST(ContextTraining, IsDeterministicAndPrunesToASmallerBudget) {
  const std::string file = trainAgreementModel();
  EXPECT_EQ(trainAgreementModel(), file);
  const std::string prunedFile = trainAgreementModel(300);
  EXPECT_LT(prunedFile.size(), file.size());
  EXPECT_NO_THROW(ContextModel{prunedFile});
}

TEST(RowFitting, ReproducesLargeCountsAndIgnoresSmallDifferences) {
  std::array cells{RowCell{0, 500, 100}, RowCell{1, 5, 300}, RowCell{2, 1, 1}};
  const float bias = fitRow(cells, 1000, {.l1 = 0.5F, .l2 = 0.1F});
  EXPECT_NEAR(std::exp(bias) * 599, 494, 30);
  EXPECT_NEAR(std::exp(bias + cells[0].weight) * 100, 500, 5);
  EXPECT_NEAR(std::exp(bias + cells[1].weight) * 300, 6, 0.5);
  EXPECT_EQ(cells[2].weight, 0);
  EXPECT_GT(cells[1].gain, 100);
}

}  // namespace
}  // namespace anyswipe
