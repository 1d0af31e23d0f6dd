#include "core/layout_tools/score/layout_score.h"

#include <fmt/format.h>

#include <iostream>

#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "cli/support/output.h"
#include "cli/support/parallel_simulation.h"
#include "cli/support/user_files.h"
#include "core/layout/missing_letters.h"
#include "core/layout_tools/reports.h"
#include "native/ordered_pipeline.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

struct LayoutScoreOptions {
  std::vector<std::string> layouts;
  std::string lexicon;
  std::size_t swipeCount = kFullScoreSwipeCount;
};

constexpr std::size_t kSwipesPerBatch = 100;

LayoutScore scoreLayout(const std::string& name, const Layout& layout,
                        const std::shared_ptr<const WordSampler>& wordSampler,
                        std::size_t swipeCount) {
  ParallelSimulation simulation(wordSampler);
  LayoutScoreAccumulator accumulator(layout, wordSampler, nativeUnicode());
  StatusLine statusLine;
  std::size_t nextIndex = 0;
  runOrderedPipeline([&]() -> WorkStage {
    if (nextIndex >= swipeCount) return {};
    return [&, firstIndex = std::exchange(nextIndex, nextIndex + kSwipesPerBatch)](
               std::size_t workerIndex) -> FinishStage {
      return [&, results = simulation.run(layout, {.index = firstIndex},
                                          std::min(kSwipesPerBatch, swipeCount - firstIndex),
                                          workerIndex)] {
        for (const SimulationResult& result : results) accumulator.add(result);
        statusLine.show([&] {
          return fmt::format("{}: {} of {} swipes, error rate {:.1f}%", name,
                             accumulator.swipeCount(), swipeCount, 100 * accumulator.errorRate());
        });
      };
    };
  });
  return accumulator.computeScore();
}

int scoreLayouts(const LayoutScoreOptions& options) {
  // Load every layout first, so that an invalid name is reported before minutes of scoring.
  std::vector<std::shared_ptr<const Layout>> layouts;
  layouts.reserve(options.layouts.size());
  for (const std::string& name : options.layouts) layouts.push_back(loadUserLayout(name));

  for (std::size_t i = 0; i < layouts.size(); ++i) {
    const auto wordSampler = createWordSampler(*layouts[i], options.lexicon);
    Json line =
        toJson(scoreLayout(options.layouts[i], *layouts[i], wordSampler, options.swipeCount));
    line["version"] = 1;
    line["layout"] = options.layouts[i];
    line["language"] = wordSampler->lexicon()->metadata().language;
    line["missing_letters"] =
        findMissingLetters(*layouts[i], *wordSampler->lexicon(), nativeUnicode());
    print(line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
  }
  return kSuccess;
}

}  // namespace

void addLayoutScoreSubcommand(CLI::App& parent) {
  CLI::App& command = *parent.add_subcommand("score", "Score layouts on simulated swipes");
  LayoutScoreOptions& options = setHandler(command, scoreLayouts);
  command.add_option("LAYOUT", options.layouts, "Built-in layouts, or files in any format")
      ->required();
  addLayoutLexiconOption(command, options.lexicon);
  command.add_option("--swipes", options.swipeCount, "Simulated swipes per layout. Default: 20000")
      ->check(CLI::Range(1, 100'000'000));
}

}  // namespace anyswipe::cli
