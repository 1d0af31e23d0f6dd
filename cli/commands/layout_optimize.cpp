#include <fmt/format.h>

#include <iostream>

#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "cli/support/output.h"
#include "cli/support/parallel_simulation.h"
#include "cli/support/user_files.h"
#include "core/base/error.h"
#include "core/layout/layout_json.h"
#include "core/layout_tools/optimizer/optimizer.h"
#include "core/text/letters.h"
#include "native/files.h"
#include "native/ordered_pipeline.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

struct LayoutOptimizeOptions {
  std::string layout;
  std::string lexicon;
  std::string pinnedLetters;
  float accuracyWeight = 1;
  float speedWeight = 0;
  float similarityWeight = 0;
  float searchBudget = 6;
  std::uint64_t seed = 1;
};

std::vector<int> findPinnedKeys(std::string_view letters, const Layout& layout) {
  std::vector<int> keys;
  for (const char32_t letter : foldText(letters, nativeUnicode())) {
    const std::size_t previousCount = keys.size();
    for (int key = 0; key < std::ssize(layout.keys()); ++key) {
      if (layout.keys()[key].letters.contains(letter)) keys.push_back(key);
    }
    if (keys.size() == previousCount && letter != U',' && letter != U' ') {
      throw Error(fmt::format("--pin: the layout has no key for \"{}\"", toUtf8({&letter, 1})));
    }
  }
  return keys;
}

std::string formatBestResult(const Optimizer::Result& best) {
  std::u32string letters;
  for (const Key& key : best.layout.keys()) letters += key.letters.front();
  constexpr std::size_t kMaxLabelCount = 32;
  const std::string errorRateText =
      best.score ? fmt::format(", error rate {:.2f}%", 100 * best.score->errorRate.value) : "";
  return toUtf8(letters.substr(0, kMaxLabelCount)) + errorRateText;
}

std::string formatScore(const LayoutScore& score) {
  return fmt::format("error rate {:.2f}% ({:.2f} to {:.2f}), {:.1f} words per minute",
                     100 * score.errorRate.value, 100 * score.errorRate.low,
                     100 * score.errorRate.high, score.wordsPerMinute);
}

void runOptimizer(Optimizer& optimizer, ParallelSimulation& simulation) {
  StatusLine statusLine;
  const auto showProgress = [&] {
    statusLine.show([&] {
      return fmt::format("{:.0f}% done; best so far {}", 100 * optimizer.getProgress(),
                         formatBestResult(optimizer.getBestResult()));
    });
  };
  const auto runTask = [&](const Optimizer::Task& task, std::size_t workerIndex) -> FinishStage {
    if (const auto* annealingRun = std::get_if<Optimizer::AnnealingRun>(&task)) {
      return [&, arrangement = optimizer.run(*annealingRun)] {
        optimizer.reportResult(arrangement);
        showProgress();
      };
    }
    const auto* batch = &std::get<Optimizer::EvaluationBatch>(task);
    return [&, batch,
            results = simulation.run(*batch->layout, batch->firstSwipeId, batch->swipeCount,
                                     workerIndex)] {
      optimizer.reportResult(*batch, results);
      showProgress();
    };
  };
  for (auto tasks = optimizer.startNextRound(); !tasks.empty();
       tasks = optimizer.startNextRound()) {
    runOrderedPipeline([&, next = tasks.begin()]() mutable -> WorkStage {
      if (next == tasks.end()) return {};
      return [&, task = next++](std::size_t workerIndex) { return runTask(*task, workerIndex); };
    });
  }
}

int optimizeLayout(const LayoutOptimizeOptions& options) {
  const auto initialLayout = loadUserLayout(options.layout);
  const auto wordSampler = createWordSampler(*initialLayout, options.lexicon);
  Optimizer optimizer(
      *initialLayout, wordSampler,
      {findPinnedKeys(options.pinnedLetters, *initialLayout), options.accuracyWeight,
       options.speedWeight, options.similarityWeight, options.searchBudget, options.seed},
      nativeUnicode());
  ParallelSimulation simulation(wordSampler);
  runOptimizer(optimizer, simulation);

  const Optimizer::Result best = optimizer.getBestResult();
  print(writeLayoutJson(best.layout));
  std::cerr << fmt::format("On {} new simulated swipes\n  before: {}\n  after:  {}\n",
                           best.score->swipeCount, formatScore(*best.initialScore),
                           formatScore(*best.score));
  return kSuccess;
}

}  // namespace

void addLayoutOptimizeSubcommand(CLI::App& parent) {
  CLI::App& command =
      *parent.add_subcommand("optimize", "Rearrange a layout's letters to improve its score");
  LayoutOptimizeOptions& options = setHandler(command, optimizeLayout);
  command.alias("optimise");
  command.add_option("LAYOUT", options.layout, "A built-in layout, or a file in any format")
      ->required();
  addLayoutLexiconOption(command, options.lexicon);
  command.add_option("--pin", options.pinnedLetters, "Letters that must not move")
      ->type_name("LETTERS");
  command.add_option("--clarity", options.accuracyWeight, "Weight of accuracy. Default: 1");
  command.add_option("--speed", options.speedWeight, "Weight of typing speed. Default: 0");
  command.add_option("--likeness", options.similarityWeight,
                     "Weight of similarity to LAYOUT. Default: 0");
  command.add_option("--effort", options.searchBudget,
                     "Search budget. Default: 6, about a minute on two cores");
  command.add_option("--seed", options.seed, "Random seed. Default: 1");
}

}  // namespace anyswipe::cli
