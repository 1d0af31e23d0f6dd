#include "core/decoder/search/nbest_search.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace anyswipe {
namespace {

constexpr float kNoScore = -std::numeric_limits<float>::infinity();
/// The approximate score that a composed word can reach, above that of the best key sequence.
constexpr float kMaxComposedScoreGain = 1;

/// Returns the approximate score of the best sequence of keys, whether or not it spells a word. The
/// keys are chosen greedily.
float computeUnconstrainedScore(const Emissions& keyEmissions, float lengthBonus) {
  const float bonusFactor = std::exp(lengthBonus);
  float score = 0;
  std::ptrdiff_t lastKey = -1;
  for (int step = 0; step < keyEmissions.stepCount(); ++step) {
    const std::span<const float> keys = keyEmissions.row(step);
    const std::ptrdiff_t key = std::ranges::max_element(keys) - keys.begin();
    const float keepFactor = keyEmissions.blank(step) + (lastKey < 0 ? 0 : keys[lastKey]);
    const float advanceFactor = key == lastKey ? 0 : keys[key] * bonusFactor;
    if (advanceFactor > keepFactor) lastKey = key;
    score += std::log(std::max(advanceFactor, keepFactor));
  }
  return score;
}

}  // namespace

NBestSearch::NBestSearch(const ModelSettings& settings)
    : settings_(&settings), search_(settings.search), compositionSearch_(settings.search) {}

void NBestSearch::setSwipe(const Emissions& keyEmissions) {
  keyEmissions_ = &keyEmissions;
  foundCount_ = 0;
  bestScoreWithoutContext_ = kNoScore;
  bestApproximateScore_ = kNoScore;
  bestStepScores_.assign(keyEmissions.stepCount(), kNoScore);
}

std::span<Hypothesis> NBestSearch::findHypotheses(const Vocabulary& vocabulary,
                                                  const Emissions& symbolEmissions,
                                                  const WordPrior& prior, std::size_t count) {
  const Lexicon& lexicon = *vocabulary.lexicon;
  const std::size_t missingCount = count - std::min(foundCount_, count);
  // The paper's models rescore no hypothesis, so their search must be exact: it uses every step and
  // composes no words.
  const bool isRescored = settings_->featureSet != FeatureSet::kPaper;
  if (isRescored) mergeLowActivitySteps(symbolEmissions, mergedEmissions_);

  hypotheses_.clear();
  addLexiconWords(
      search_.run(isRescored ? mergedEmissions_ : symbolEmissions, lexicon.trie(), vocabulary.keys,
                  missingCount, {bestStepScores_, prior.languageLogWeight()}),
      lexicon, prior, missingCount);
  if (isRescored && !lexicon.affixes().empty()) addComposedWords(vocabulary, prior);
  keepBestHypotheses(bestApproximateScore_ - settings_->shortlistMargin, missingCount,
                     settings_->maxShortlistSize);
  foundCount_ += hypotheses_.size();
  return hypotheses_;
}

void NBestSearch::getPath(const Hypothesis& hypothesis, const Vocabulary& vocabulary,
                          std::vector<Symbol>& path) {
  if (hypothesis.composed != nullptr) {
    path = hypothesis.composed->path;
  } else {
    vocabulary.lexicon->trie().getPath(hypothesis.hit.node, path);
  }
}

float NBestSearch::estimateScore(const SearchHit& hit, float frequency) const {
  const SearchOptions& options = settings_->search;
  return hit.logProbability + options.lengthBonus * static_cast<float>(hit.length) +
         options.lookAheadWeight * frequency;
}

void NBestSearch::addPriorScore(Hypothesis& hypothesis, const ScoreParts& priorParts) {
  hypothesis.parts = priorParts;
  hypothesis.approximateScore += priorParts.context + priorParts.personal;
  bestApproximateScore_ = std::max(bestApproximateScore_, hypothesis.approximateScore);
}

void NBestSearch::addLexiconWords(std::span<const SearchHit> hits, const Lexicon& lexicon,
                                  const WordPrior& prior, std::size_t minCount) {
  for (const SearchHit& hit : hits) {
    for (const WordId word : lexicon.trie().words(hit.node)) {
      if (!prior.isAllowed(lexicon, word)) continue;
      hypotheses_.push_back({.word = word,
                             .spelling = {},
                             .hit = hit,
                             .parts = {},
                             .approximateScore = estimateScore(hit, lexicon.frequency(word))});
    }
  }
  // A context lookup is slow, so words more than `contextMargin` below the best are pruned first.
  const float languageLogWeight = prior.languageLogWeight();
  for (const Hypothesis& hypothesis : hypotheses_) {
    bestScoreWithoutContext_ =
        std::max(bestScoreWithoutContext_, hypothesis.approximateScore + languageLogWeight);
  }
  keepBestHypotheses(bestScoreWithoutContext_ - languageLogWeight - settings_->contextMargin,
                     minCount, hypotheses_.size());
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.spelling = lexicon.spelling(hypothesis.word);
    addPriorScore(hypothesis, prior.scoreWord(lexicon, hypothesis.word, settings_->weights));
  }
}

void NBestSearch::addComposedWords(const Vocabulary& vocabulary, const WordPrior& prior) {
  mergeLowActivitySteps(*keyEmissions_, mergedEmissions_);
  // Composition takes several searches, so it is skipped if a whole word explains the swipe.
  const float maxScore =
      computeUnconstrainedScore(mergedEmissions_, settings_->search.lengthBonus) +
      kMaxComposedScoreGain + prior.languageLogWeight();
  if (bestApproximateScore_ >= maxScore) return;

  composedHits_ = compositionSearch_.run(mergedEmissions_, vocabulary);
  for (const ComposedHit& composed : composedHits_) {
    const ComposedWord& word = composed.word;
    if (!prior.isAllowed(word.spelling, word.profanity)) continue;
    const SearchHit hit{.logProbability = composed.logProbability, .length = composed.length};
    hypotheses_.push_back({.composed = &composed,
                           .spelling = word.spelling,
                           .hit = hit,
                           .parts = {},
                           .approximateScore = estimateScore(hit, word.frequency)});
    addPriorScore(hypotheses_.back(), prior.scoreWord(word, settings_->weights));
  }
}

void NBestSearch::keepBestHypotheses(float minScore, std::size_t minCount, std::size_t maxCount) {
  const std::size_t countAboveMinScore = std::ranges::count_if(
      hypotheses_,
      [&](const Hypothesis& hypothesis) { return hypothesis.approximateScore >= minScore; });
  const std::size_t count = std::max(minCount, std::min(countAboveMinScore, maxCount));
  if (hypotheses_.size() <= count) return;
  const auto end = hypotheses_.begin() + static_cast<std::ptrdiff_t>(count);
  std::ranges::nth_element(hypotheses_, end, std::greater(), &Hypothesis::approximateScore);
  hypotheses_.erase(end, hypotheses_.end());
}

}  // namespace anyswipe
