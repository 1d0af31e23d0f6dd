#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/decoder/model/model.h"
#include "core/decoder/search/composition_search.h"
#include "core/decoder/vocabulary/word_prior.h"

namespace anyswipe {

/// A word of the N-best list (the shortlist), with its score and its unweighted search result.
struct Hypothesis {
  /// The word in the lexicon, unless `composed` is set.
  WordId word = 0;
  const ComposedHit* composed = nullptr;
  std::string_view spelling;
  SearchHit hit;
  int doubledLetterCount = 0;
  ScoreParts parts;
  float approximateScore = 0;
};

/// Selects the words that are worth rescoring for one swipe, from one vocabulary after another.
/// Each vocabulary is pruned against the earlier ones, so together they act as one search.
class NBestSearch {
 public:
  /// `settings` must outlive this object.
  explicit NBestSearch(const ModelSettings& settings);

  /// Starts a new swipe. `keyEmissions` must stay valid during the calls to findHypotheses().
  void setSwipe(const Emissions& keyEmissions);
  /// Returns the words of `vocabulary` within `shortlistMargin` of the swipe's best approximate
  /// score, and more if the swipe has fewer than `count` in all. The result is unsorted, and valid
  /// until the next call. `symbolEmissions` are the swipe's emissions for `vocabulary`.
  std::span<Hypothesis> findHypotheses(const Vocabulary& vocabulary,
                                       const Emissions& symbolEmissions, const WordPrior& prior,
                                       std::size_t count);
  /// Replaces `path` with the symbols of `hypothesis`, a result for `vocabulary`.
  static void getPath(const Hypothesis& hypothesis, const Vocabulary& vocabulary,
                      std::vector<Symbol>& path);

 private:
  /// Returns the approximate score without the context and the user dictionary.
  [[nodiscard]] float estimateScore(const SearchHit& hit, float frequency) const;
  void addPriorScore(Hypothesis& hypothesis, const ScoreParts& priorParts);
  void addLexiconWords(std::span<const SearchHit> hits, const Lexicon& lexicon,
                       const WordPrior& prior, std::size_t minCount);
  void addComposedWords(const Vocabulary& vocabulary, const WordPrior& prior);
  void keepBestHypotheses(float minScore, std::size_t minCount, std::size_t maxCount);

  const ModelSettings* settings_;
  BeamSearch search_;
  CompositionSearch compositionSearch_;
  const Emissions* keyEmissions_ = nullptr;
  Emissions mergedEmissions_;
  std::vector<Hypothesis> hypotheses_;
  std::vector<ComposedHit> composedHits_;
  // These accumulate over the vocabularies of one swipe.
  std::size_t foundCount_ = 0;
  float bestScoreWithoutContext_ = 0;
  float bestApproximateScore_ = 0;
  std::vector<float> bestStepScores_;
};

}  // namespace anyswipe
