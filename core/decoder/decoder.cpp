#include "core/decoder/decoder.h"

#include <optional>
#include <unordered_set>
#include <utility>

#include "core/base/error.h"
#include "core/decoder/gesture/aligned_swipe.h"
#include "core/decoder/gesture/capital_gesture.h"
#include "core/decoder/neural_engine.h"
#include "core/decoder/tapping/tap_suggestions.h"
#include "core/decoder/templates/template_matcher.h"
#include "core/decoder/vocabulary/learned_spelling.h"
#include "core/decoder/vocabulary/prediction.h"
#include "core/decoder/vocabulary/revision.h"
#include "core/lexicon/personal/profile.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// Has no frequency weight, because TemplateMatcher computes the frequency score itself.
constexpr ScoreWeights kTemplatePriorWeights{.context = 0.7F, .contextCap = 5};
/// Matches requested in addition to `count`, because WordPrior reorders and filters the matches.
constexpr std::size_t kExtraTemplateCount = 10;
/// In key pitches. A swipe with a larger error is assumed to have been corrected to a different
/// word by the user, so it does not update the touch offset.
constexpr float kMaxTouchErrorToLearn = 1.5F;

/// Returns up to `count` candidates by descending score. A duplicated word keeps its best score.
std::vector<Candidate> selectTopCandidates(std::vector<Candidate> candidates, std::size_t count) {
  std::ranges::sort(candidates, [](const Candidate& a, const Candidate& b) {
    const float scoreDifference = a.parts.total() - b.parts.total();
    return scoreDifference != 0 ? scoreDifference > 0
                                : a.word > b.word;  // on a tie, lower case comes first
  });
  std::vector<Candidate> selected;
  selected.reserve(std::min(count, candidates.size()));
  std::unordered_set<std::string_view> seen;
  for (const Candidate& candidate : candidates) {
    if (selected.size() < count && seen.insert(candidate.word).second)
      selected.push_back(candidate);
  }
  return selected;
}

}  // namespace

struct Decoder::State {
  State(Layout initialLayout, std::shared_ptr<const Lexicon> lexicon, const Unicode& unicodeTables)
      : unicode(unicodeTables), layout(std::move(initialLayout)), vocabularies(unicodeTables) {
    vocabularies.setLexicons({std::move(lexicon)}, layout);
  }

  const Unicode& unicode;
  Layout layout;
  VocabularySet vocabularies;
  Profile profile;
  std::optional<NeuralEngine> neuralEngine;
  TemplateMatcher templateMatcher;
  /// The stroke from the last prepare() call. Empty if there is none for this layout and model.
  Stroke preparedStroke;

  void updateLearnedWords() { vocabularies.setLearnedWords(profile.words, layout); }

  [[nodiscard]] std::vector<WordSource> createSources(const Query& query) const {
    return vocabularies.createSources(query, profile.words);
  }

  [[nodiscard]] Stroke toCorrectedStroke(std::span<const Point> points) const {
    Stroke stroke = removeCapitalGesture(toStroke(points, layout));
    for (Sample& sample : stroke) sample.position = sample.position - profile.offset.value();
    return stroke;
  }

  std::vector<Candidate> matchTemplates(const Stroke& stroke, std::span<const WordSource> sources,
                                        std::size_t count) {
    std::vector<Candidate> candidates;
    for (const auto& [vocabulary, prior] : sources) {
      const Lexicon* words = vocabulary->lexicon.get();
      const std::size_t matchCount = std::min(count, words->size()) + kExtraTemplateCount;
      for (const TemplateMatch& match :
           templateMatcher.match(stroke, *words, vocabulary->keys, matchCount)) {
        if (!prior.isAllowed(*words, match.word)) continue;
        ScoreParts parts = prior.scoreWord(*words, match.word, kTemplatePriorWeights);
        parts.geometry = match.geometry;
        parts.frequency = match.frequency;
        candidates.push_back({std::string(words->spelling(match.word)), parts});
      }
    }
    return selectTopCandidates(std::move(candidates), count);
  }
};

Decoder::Decoder(Layout layout, std::shared_ptr<const Lexicon> lexicon, const Unicode& unicode)
    : state_(std::make_unique<State>(std::move(layout), std::move(lexicon), unicode)) {}
Decoder::Decoder(Decoder&&) noexcept = default;
Decoder& Decoder::operator=(Decoder&&) noexcept = default;
Decoder::~Decoder() = default;

const Layout& Decoder::layout() const { return state_->layout; }

void Decoder::setLayout(Layout layout) {
  if (state_->neuralEngine)
    state_->neuralEngine = NeuralEngine(state_->neuralEngine->model(), layout);
  state_->vocabularies.setLayout(layout);
  state_->layout = std::move(layout);
  state_->preparedStroke.clear();
}

void Decoder::setLexicon(std::shared_ptr<const Lexicon> lexicon) {
  setLexicons({std::move(lexicon)});
}

void Decoder::setLexicons(std::vector<std::shared_ptr<const Lexicon>> lexicons) {
  state_->vocabularies.setLexicons(std::move(lexicons), state_->layout);
  state_->updateLearnedWords();
}

void Decoder::setExtraWords(std::span<const std::string> words) {
  state_->vocabularies.setExtraWords(words, state_->layout);
  state_->updateLearnedWords();
}

void Decoder::setModel(std::shared_ptr<const Model> model) {
  state_->neuralEngine = NeuralEngine(std::move(model), state_->layout);
  state_->preparedStroke.clear();
}

void Decoder::setContextModel(std::shared_ptr<const ContextModel> context,
                              std::size_t lexiconIndex) {
  state_->vocabularies.setContextModel(std::move(context), lexiconIndex);
}

const EncoderInput& Decoder::prepare(std::span<const Point> points) {
  if (!state_->neuralEngine) throw Error("prepare() requires a model: call setModel() first");
  state_->preparedStroke = state_->toCorrectedStroke(points);
  return state_->neuralEngine->prepare(state_->preparedStroke);
}

std::vector<Candidate> Decoder::finish(std::span<const float> encoderOutput, const Query& query) {
  State& state = *state_;
  if (!state.neuralEngine || state.preparedStroke.empty()) {
    throw Error("no swipe has been prepared on this layout and model");
  }
  const std::vector<WordSource> sources = state.createSources(query);
  state.neuralEngine->setEncoderOutput(encoderOutput);
  std::vector<Candidate> candidates;
  for (const auto& [vocabulary, prior] : sources) {
    state.neuralEngine->addCandidates(*vocabulary, prior, query.count, candidates);
  }
  // For a very noisy swipe, no prefix left in the beam may be a complete word.
  if (candidates.empty()) return state.matchTemplates(state.preparedStroke, sources, query.count);
  return selectTopCandidates(std::move(candidates), query.count);
}

std::vector<Candidate> Decoder::matchTemplates(std::span<const Point> points, const Query& query) {
  State& state = *state_;
  const std::vector<WordSource> sources = state.createSources(query);
  return state.matchTemplates(state.toCorrectedStroke(points), sources, query.count);
}

std::optional<Revision> Decoder::revise(std::span<const Candidate> previous,
                                        std::span<const Candidate> next,
                                        const Query& previousQuery) const {
  const State& state = *state_;
  const ScoreWeights& weights =
      state.neuralEngine ? state.neuralEngine->model()->settings().weights : kTemplatePriorWeights;
  std::optional<Revision> revision =
      reviseWordPair(previous, next, previousQuery, state.vocabularies, state.profile.words,
                     weights, state.unicode);
  if (!revision) return std::nullopt;
  return Revision{selectTopCandidates(std::move(revision->previous), previous.size()),
                  selectTopCandidates(std::move(revision->next), next.size())};
}

std::vector<Candidate> Decoder::predict(const Query& query) const {
  const State& state = *state_;
  return selectTopCandidates(
      predictNextWords(state.createSources(query), state.profile.words, query, state.unicode),
      query.count);
}

Suggestions Decoder::suggest(std::string_view typed, std::span<const Point> taps,
                             const Query& query) {
  const State& state = *state_;
  const std::vector<WordSource> sources = state.createSources(query);
  Suggestions suggestions =
      suggestForTaps(typed, taps, state.layout, sources, query.count, state.unicode);
  suggestions.candidates = selectTopCandidates(std::move(suggestions.candidates), query.count);
  if (!suggestions.correction.empty() &&
      findUnconfirmedName(typed, state.vocabularies.findLexicon(typed), state.profile.words,
                          state.unicode) == suggestions.correction) {
    suggestions.correction.clear();
  }
  return suggestions;
}

void Decoder::learn(std::string_view word, std::string_view context,
                    std::span<const Point> points) {
  State& state = *state_;
  const Stroke stroke = points.empty() ? Stroke() : toStroke(points, state.layout);
  UserDictionary& words = state.profile.words;
  const Lexicon& lexicon = state.vocabularies.findLexicon(word);
  const std::string spelling = chooseLearnedSpelling(word, context, lexicon, words, state.unicode);
  const bool isNew = !words.contains(spelling) && isUserWord(spelling, lexicon, state.unicode);
  words.learn(spelling, context, state.unicode);
  // A lowercase use shows that the learned form was capitalized only because it began a sentence.
  const auto capitalized = findUnconfirmedName(spelling, lexicon, words, state.unicode);
  if (capitalized) words.forget(*capitalized, state.unicode);
  if (isNew || capitalized) state.updateLearnedWords();

  const auto keyPath =
      computeKeyPath(foldText(word, state.unicode, lexicon.metadata().language), state.layout);
  if (stroke.empty() || !keyPath) return;
  const AlignedSwipe swipe(stroke, *keyPath);
  if (swipe.computeMaxDeviation() < kMaxTouchErrorToLearn)
    state.profile.offset.learn(swipe.computeMeanTouchError());
}

std::vector<LearntWord> Decoder::learntWords() const { return state_->profile.words.listWords(); }

void Decoder::forget(std::string_view word) {
  state_->profile.words.forget(word, state_->unicode);
  state_->updateLearnedWords();
}

std::string Decoder::saveProfile() const { return writeProfile(state_->profile); }

void Decoder::loadProfile(std::string_view json) {
  state_->profile = readProfile(json);
  state_->updateLearnedWords();
}

void Decoder::clearProfile() {
  state_->profile = {};
  state_->updateLearnedWords();
}

}  // namespace anyswipe
