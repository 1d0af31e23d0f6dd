#include "bench/native/simulation/trials.h"

#include <algorithm>
#include <utility>

#include "bench/native/load_rows.h"
#include "core/base/error.h"
#include "core/corpus/evaluation/matching.h"
#include "native/assets.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::bench {

std::vector<WordId> repeatWords(std::span<const Trial> trials, std::size_t minCount) {
  std::vector<WordId> words;
  while (!trials.empty() && words.size() < minCount) {
    for (const Trial& trial : trials) words.push_back(trial.word);
  }
  return words;
}

TrialRunner::TrialRunner(const Layout& layout, std::shared_ptr<const WordSampler> wordSampler,
                         std::string_view model)
    : wordSampler_(std::move(wordSampler)),
      encoder_(model == kTemplateEngine ? nullptr : loadEncoder(kModels.resolve(model))),
      decoder_(layout, wordSampler_->lexicon(), nativeUnicode()) {
  if (encoder_) decoder_.setModel(encoder_->model());
}

std::vector<Trial> TrialRunner::runRecorded(const std::filesystem::path& corpusFile) {
  const Lexicon& lexicon = *wordSampler_->lexicon();
  std::vector<Trial> trials;
  for (const Row& row : loadRows(corpusFile)) {
    const std::u32string token = normalizeToken(row.word, nativeUnicode());
    const auto words = lexicon.findWordsByPath(token);
    if (token.size() < 2 || words.empty()) continue;
    const WordId word =
        std::ranges::max(words, {}, [&](WordId id) { return lexicon.frequency(id); });
    auto keyPath =
        computeWordKeyPath(lexicon.foldedSpelling(word), decoder_.layout(), nativeUnicode());
    if (!keyPath) continue;
    trials.push_back(decode(word, std::move(*keyPath), row.points));
    trials.back().session = row.session;
  }
  if (trials.empty()) throw Error(corpusFile.string() + " has no swipe of a word in the lexicon");
  return trials;
}

std::vector<Trial> TrialRunner::runSimulated(const Simulator& simulator,
                                             std::span<const WordId> words) {
  const Layout& layout = decoder_.layout();
  std::vector<Trial> trials;
  for (const WordId word : words) {
    const std::string spelling(wordSampler_->lexicon()->foldedSpelling(word));
    const auto keyPath = computeWordKeyPath(spelling, layout, nativeUnicode());
    if (!keyPath) throw Error("the layout cannot spell \"" + spelling + '"');
    Random random(trials.size());
    const Stroke stroke =
        simulator.simulate(*keyPath, layout, wordSampler_->getProbability(word), random);
    trials.push_back(decode(word, *keyPath, toPoints(stroke, layout)));
  }
  return trials;
}

Trial TrialRunner::decode(WordId word, KeyPath keyPath, std::span<const Point> points) {
  const Query query{.useContext = false, .count = 1};
  const std::vector<Candidate> candidates =
      encoder_ ? decoder_.finish(encoder_->run(decoder_.prepare(points)), query)
               : decoder_.matchTemplates(points, query);
  return {word,
          {},
          std::move(keyPath),
          toStroke(points, decoder_.layout()),
          computeMatchKey(wordSampler_->lexicon()->spelling(word), {}, nativeUnicode()),
          computeMatchKey(candidates.empty() ? "" : candidates[0].word, {}, nativeUnicode())};
}

}  // namespace anyswipe::bench
