#include "core/decoder/vocabulary/word_prior.h"

#include <algorithm>

#include "core/text/last_words.h"
#include "core/text/running_text.h"

namespace anyswipe {

WordPrior::WordPrior(const Query& query, const ContextModel* context,
                     const UserDictionary& dictionary, const Unicode& unicode,
                     float languageLogWeight)
    : contextModel_(query.useContext ? context : nullptr),
      dictionary_(&dictionary),
      textBeforeCaret_(query.context),
      useContext_(query.useContext),
      allowSwearing_(query.allowSwearing),
      languageLogWeight_(languageLogWeight) {
  if (contextModel_ != nullptr) history_ = contextModel_->findHistory(query.context, unicode);
  if (query.useContext && !dictionary.empty()) previousWord_ = getLastWord(query.context, unicode);
}

bool WordPrior::isAllowed(std::string_view spelling, ProfanityLevel profanity) const {
  return profanity == ProfanityLevel::kNone ||
         (profanity == ProfanityLevel::kSwearWord && allowSwearing_) ||
         dictionary_->contains(spelling);
}

bool WordPrior::startsSentence() const {
  std::string buffer;
  const std::vector<TextToken> tokens = tokenizeLastSentence(textBeforeCaret_, buffer);
  return !tokens.empty() && tokens.back().kind == TextToken::Kind::kSentenceEnd;
}

ScoreParts WordPrior::scoreSpelling(std::string_view spelling, const ScoreWeights& weights) const {
  ScoreParts parts;
  parts.context = languageLogWeight_;
  if (contextModel_ != nullptr) {
    const float logRatio = contextModel_->computeLogProbabilityRatio(history_, spelling);
    parts.context +=
        weights.context * std::clamp(logRatio, -weights.contextCap, weights.contextCap);
  }
  if (!dictionary_->empty()) parts.personal = dictionary_->computeBonus(previousWord_, spelling);
  return parts;
}

ScoreParts WordPrior::scoreWord(const Lexicon& lexicon, WordId word,
                                const ScoreWeights& weights) const {
  ScoreParts parts = scoreSpelling(lexicon.spelling(word), weights);
  const auto frequency = static_cast<float>(lexicon.frequency(word));
  parts.frequency = weights.frequency * std::max(frequency, weights.frequencyFloor) +
                    (useContext_ ? weights.frequencyInText * frequency : 0) +
                    (lexicon.isAcronym(word) ? weights.acronym : 0);
  return parts;
}

ScoreParts WordPrior::scoreWord(const ComposedWord& word, const ScoreWeights& weights) const {
  ScoreParts parts = scoreSpelling(word.spelling, weights);
  parts.frequency =
      (weights.frequency + (useContext_ ? weights.frequencyInText : 0)) * word.frequency;
  return parts;
}

}  // namespace anyswipe
