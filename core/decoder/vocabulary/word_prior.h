#pragma once

#include <string>

#include "core/decoder/candidate.h"
#include "core/decoder/query.h"
#include "core/decoder/ranking/weights.h"
#include "core/lexicon/composition/composed_word.h"
#include "core/lexicon/context/context_model.h"
#include "core/lexicon/lexicon.h"
#include "core/lexicon/personal/user_dictionary.h"

namespace anyswipe {

/// Filters and scores one language's words by everything that is independent of the swipe, for one
/// query.
class WordPrior {
 public:
  /// `context` may be null. All arguments must outlive this object. `languageLogWeight` is a result
  /// of computeLanguageLogWeights().
  WordPrior(const Query& query, const ContextModel* context, const UserDictionary& dictionary,
            const Unicode& unicode, float languageLogWeight = 0);

  /// Whether a word passes the profanity filter (see Query::allowSwearing).
  [[nodiscard]] bool isAllowed(std::string_view spelling, ProfanityLevel profanity) const;
  [[nodiscard]] bool isAllowed(const Lexicon& lexicon, WordId word) const {
    return isAllowed(lexicon.spelling(word), lexicon.profanity(word));
  }
  [[nodiscard]] bool startsSentence() const;
  [[nodiscard]] float languageLogWeight() const { return languageLogWeight_; }
  /// Null if there is none, or if the query does not use context.
  [[nodiscard]] const ContextModel* contextModel() const { return contextModel_; }
  [[nodiscard]] const ContextModel::History& history() const { return history_; }

  /// Returns the `context` and `personal` parts of the score, which depend on the preceding text.
  [[nodiscard]] ScoreParts scoreSpelling(std::string_view spelling,
                                         const ScoreWeights& weights) const;
  /// Returns the `frequency`, `context` and `personal` parts of the word's score.
  [[nodiscard]] ScoreParts scoreWord(const Lexicon& lexicon, WordId word,
                                     const ScoreWeights& weights) const;
  [[nodiscard]] ScoreParts scoreWord(const ComposedWord& word, const ScoreWeights& weights) const;

 private:
  const ContextModel* contextModel_;
  const UserDictionary* dictionary_;
  std::string_view textBeforeCaret_;
  bool useContext_;
  bool allowSwearing_;
  float languageLogWeight_;
  ContextModel::History history_;
  std::string previousWord_;
};

}  // namespace anyswipe
