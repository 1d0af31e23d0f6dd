#include "core/decoder/vocabulary/revision.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// In nats. An alternative must lead the previous word by this much, because changing a correct
/// word is worse for the user than leaving a wrong one.
constexpr float kMinRevisionMargin = 0.7F;
/// In nats. An alternative that was further behind stays behind, so an unambiguous swipe is kept.
constexpr float kMaxAlternativeDeficit = 7;
constexpr std::size_t kMaxAlternativeCount = 5;

/// Returns the `context` and `personal` parts of `word` in the source that scores it highest.
ScoreParts scoreInContext(std::string_view word, std::span<const WordSource> sources,
                          const ScoreWeights& weights) {
  if (sources.size() == 1) return sources.front().prior.scoreSpelling(word, weights);
  std::optional<ScoreParts> best;
  for (const auto& [vocabulary, prior] : sources) {
    const std::optional<WordId> id = vocabulary->lexicon->findWord(word);
    if (!id) continue;
    const ScoreParts parts = prior.scoreWord(*vocabulary->lexicon, *id, weights);
    if (!best || parts.total() > best->total()) best = parts;
  }
  return best ? *best : sources.front().prior.scoreSpelling(word, weights);
}

float computeLogSumOfScores(std::span<const Candidate> candidates) {
  const auto getScore = [](const Candidate& candidate) { return candidate.parts.total(); };
  const float maxScore = getScore(std::ranges::max(candidates, {}, getScore));
  float sum = 0;
  for (const Candidate& candidate : candidates) sum += std::exp(getScore(candidate) - maxScore);
  return maxScore + std::log(sum);
}

}  // namespace

std::optional<Revision> reviseWordPair(std::span<const Candidate> previous,
                                       std::span<const Candidate> next, const Query& previousQuery,
                                       const VocabularySet& vocabularies,
                                       const UserDictionary& dictionary,
                                       const ScoreWeights& weights, const Unicode& unicode) {
  if (previous.size() < 2 || next.empty() || !previousQuery.useContext) return std::nullopt;
  const auto isPlausible = [&](const Candidate& alternative) {
    return alternative.parts.total() >= previous[0].parts.total() - kMaxAlternativeDeficit;
  };
  if (!isPlausible(previous[1])) return std::nullopt;

  const auto scoreNextWords = [&](std::string_view previousWord) {
    const std::string context =
        std::string(previousQuery.context).append(" ").append(previousWord).append(" ");
    const std::vector<WordSource> sources =
        vocabularies.createSources({.context = context}, dictionary);
    std::vector<ScoreParts> scores;
    for (const Candidate& candidate : next)
      scores.push_back(scoreInContext(candidate.word, sources, weights));
    return scores;
  };
  const std::vector<ScoreParts> originalScores = scoreNextWords(previous[0].word);
  const float originalLogSum = computeLogSumOfScores(next);
  const bool startsSentence =
      WordPrior(previousQuery, nullptr, dictionary, unicode).startsSentence();

  Revision revision{.previous = {previous.begin(), previous.end()}, .next = {}};
  float bestScore = previous[0].parts.total() + kMinRevisionMargin;
  for (std::size_t i = 1; i < std::min(previous.size(), kMaxAlternativeCount + 1); ++i) {
    Candidate& alternative = revision.previous[i];
    // A sentence's first word is capitalized either way.
    const bool isSameText = startsSentence && foldText(alternative.word, unicode) ==
                                                  foldText(previous[0].word, unicode);
    if (isSameText || !isPlausible(alternative)) continue;
    std::vector<Candidate> rescored(next.begin(), next.end());
    const std::vector<ScoreParts> scores = scoreNextWords(alternative.word);
    for (std::size_t j = 0; j < rescored.size(); ++j) {
      rescored[j].parts.context += scores[j].context - originalScores[j].context;
      rescored[j].parts.personal += scores[j].personal - originalScores[j].personal;
    }
    alternative.parts.context += computeLogSumOfScores(rescored) - originalLogSum;
    // False if a score in `next` is NaN.
    if (alternative.parts.total() > bestScore) {
      bestScore = alternative.parts.total();
      revision.next = std::move(rescored);
    }
  }
  return revision.next.empty() ? std::nullopt : std::optional(std::move(revision));
}

}  // namespace anyswipe
