#include "cli/support/parallel_simulation.h"

#include <fmt/format.h>

#include <utility>

#include "cli/support/user_files.h"
#include "core/base/error.h"
#include "core/layout/missing_letters.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"
#include "native/assets.h"
#include "native/loading.h"
#include "native/ordered_pipeline.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

/// Loads the lexicon of the layout's language, or else the English one.
std::shared_ptr<const Lexicon> loadDefaultLexicon(const Layout& layout) {
  if (const auto file = kLexicons.find(stripRegionSubtag(layout.info().language)))
    return loadUserLexicon(*file);
  auto lexicon = loadUserLexicon(kLexicons.get("en"));
  const std::string missingLetters = findMissingLetters(layout, *lexicon, nativeUnicode());
  if (missingLetters.empty()) return lexicon;
  const std::string cause = "the layout declares no built-in language, and cannot spell English";
  const std::string advice = "pass --lexicon with a language code or a word list";
  if (toCodePoints(missingLetters).size() == listRequiredLetters(*lexicon, nativeUnicode()).size())
    throw Error(fmt::format("{}: {}", cause, advice));
  printNotes({fmt::format("{} words with \"{}\". For another language, {}", cause, missingLetters,
                          advice)});
  return lexicon;
}

}  // namespace

std::shared_ptr<const WordSampler> createWordSampler(const Layout& layout,
                                                     const std::string& lexiconName) {
  if (lexiconName.empty()) return std::make_shared<WordSampler>(loadDefaultLexicon(layout));
  auto lexicon = loadUserLexicon(resolveAssetName(kLexicons, lexiconName));
  printUnswipeableWords(lexiconName, *lexicon, layout);
  return std::make_shared<WordSampler>(std::move(lexicon));
}

ParallelSimulation::ParallelSimulation(std::shared_ptr<const WordSampler> wordSampler)
    : wordSampler_(std::move(wordSampler)),
      encoder_(loadEncoder(kModels.get(kDefaultModel))),
      workerSimulations_(getWorkerCount()) {}

std::vector<SimulationResult> ParallelSimulation::run(const Layout& layout,
                                                      SimulatedSwipeId firstId,
                                                      std::size_t swipeCount,
                                                      std::size_t workerIndex) {
  std::optional<SwipeSimulation>& simulation = workerSimulations_[workerIndex];
  if (simulation) {
    simulation->setLayout(layout);
  } else {
    simulation.emplace(layout, wordSampler_, encoder_->model(), nativeUnicode());
  }
  std::vector<SimulationResult> results;
  for (std::size_t i = 0; i < swipeCount; ++i) {
    const EncoderInput* input = simulation->prepare({firstId.series, firstId.index + i});
    results.push_back(
        simulation->finish(input != nullptr ? encoder_->run(*input) : std::vector<float>()));
  }
  return results;
}

}  // namespace anyswipe::cli
