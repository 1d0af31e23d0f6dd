#include "training/bindings/nbest_extractor.h"

#include <utility>

#include "core/base/error.h"
#include "core/corpus/evaluation/matching.h"
#include "core/decoder/gesture/capital_gesture.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMinHypothesisCount = 5;

}  // namespace

NBestExtractor::NBestExtractor(std::shared_ptr<const Model> model,
                               std::shared_ptr<const Lexicon> lexicon,
                               std::shared_ptr<const ContextModel> context)
    : model_(std::move(model)), lexicon_(std::move(lexicon)), context_(std::move(context)) {}

const EncoderInput& NBestExtractor::prepare(const Layout& layout, std::span<const Point> points) {
  vocabulary_.emplace(lexicon_, layout);
  return engine_.emplace(model_, layout).prepare(removeCapitalGesture(toStroke(points, layout)));
}

NBestList NBestExtractor::finish(std::span<const float> encoderOutput, std::string_view target,
                                 std::optional<std::string_view> context) {
  if (!engine_ || !vocabulary_) throw Error("finish() was called before prepare()");
  const Unicode& unicode = nativeUnicode();
  const UserDictionary emptyUserDictionary;
  const Query query{.context = context.value_or(""),
                    .useContext = context.has_value(),
                    .count = kMinHypothesisCount};
  const std::u32string targetKey = computeMatchKey(target, {}, unicode);

  NBestList list;
  const auto recordHypothesis = [&](const Hypothesis& hypothesis,
                                    std::span<const RankerFeatures> keyFeatures) {
    if (hypothesis.composed != nullptr) return;
    const std::string_view word = hypothesis.spelling;
    list.words.emplace_back(word);
    list.terms.insert(list.terms.end(),
                      {hypothesis.hit.logProbability, static_cast<float>(hypothesis.hit.length),
                       static_cast<float>(hypothesis.doubledLetterCount),
                       static_cast<float>(lexicon_->frequency(hypothesis.word)),
                       lexicon_->isAcronym(hypothesis.word) ? 1.0F : 0.0F, hypothesis.parts.context,
                       computeMatchKey(word, {}, unicode) == targetKey ? 1.0F : 0.0F});
    for (const RankerFeatures& features : keyFeatures) {
      list.rankerFeatures.insert(list.rankerFeatures.end(), features.begin(), features.end());
    }
  };
  std::vector<Candidate> unused;
  engine_->setEncoderOutput(encoderOutput);
  engine_->addCandidates(*vocabulary_,
                         WordPrior(query, context_.get(), emptyUserDictionary, unicode),
                         query.count, unused, recordHypothesis);
  return list;
}

}  // namespace anyswipe
