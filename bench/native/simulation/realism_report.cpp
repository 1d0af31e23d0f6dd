#include <algorithm>
#include <map>
#include <print>
#include <ranges>
#include <utility>

#include "bench/native/simulation/reports.h"
#include "bench/native/simulation/trials.h"
#include "core/corpus/evaluation/clustered_mean.h"
#include "core/decoder/gesture/aligned_swipe.h"
#include "core/decoder/gesture/resample.h"
#include "core/text/letters.h"
#include "native/assets.h"
#include "native/loading.h"

namespace anyswipe::bench {
namespace {

constexpr std::size_t kPrintedConfusionCount = 10;

/// The swipes of one source: real users or a simulator.
struct Source {
  std::string name;
  std::vector<Trial> trials;
};

using WordPair = std::pair<std::u32string, std::u32string>;

void printHeader(std::string_view title, std::span<const Source> sources) {
  std::print("\n| {} |", title);
  for (const Source& source : sources) std::print(" {} |", source.name);
  std::print("\n|---|");
  for (std::size_t i = 0; i < sources.size(); ++i) std::print("---|");
  std::println();
}

void printRow(std::string_view label, std::span<const Source> sources,
              const std::function<std::string(std::span<const Trial>)>& formatCell) {
  std::print("| {} |", label);
  for (const Source& source : sources) std::print(" {} |", formatCell(source.trials));
  std::println();
}

void printErrorRow(std::string_view label, std::span<const Source> sources,
                   const std::function<bool(const Trial&)>& isIncluded) {
  printRow(std::format("error rate, %: {}", label), sources, [&](std::span<const Trial> trials) {
    ClusteredMean errors;
    for (const Trial& trial : trials) {
      if (isIncluded(trial)) errors.add(trial.session, trial.isError() ? 1 : 0);
    }
    if (errors.swipeCount() == 0) return std::string();
    const auto [value, low, high] = errors.estimateProportion();
    return std::format("{:.1f} ({:.1f} to {:.1f})", 100 * value, 100 * low, 100 * high);
  });
}

void printQuantileRow(std::string_view label, std::span<const Source> sources,
                      const std::function<float(const Trial&)>& measure) {
  printRow(std::format("{}: median, 95%", label), sources, [&](std::span<const Trial> trials) {
    auto values = trials | std::views::transform(measure) | std::ranges::to<std::vector>();
    std::ranges::sort(values);
    return std::format("{:.2f}, {:.2f}", values[values.size() / 2],
                       values[values.size() * 19 / 20]);
  });
}

void printPathRows(std::span<const Source> sources) {
  printQuantileRow("duration, s", sources,
                   [](const Trial& trial) { return trial.stroke.back().timeMs / 1000; });
  printQuantileRow("length, pitches", sources,
                   [](const Trial& trial) { return measureStroke(trial.stroke, kByLength); });
  printQuantileRow("offset from the first key, pitches", sources, [](const Trial& trial) {
    return distance(trial.stroke.front().position, trial.keyPath.front().position);
  });
  printQuantileRow("offset from the last key, pitches", sources, [](const Trial& trial) {
    return distance(trial.stroke.back().position, trial.keyPath.back().position);
  });
  printQuantileRow("largest deviation, pitches", sources, [](const Trial& trial) {
    return AlignedSwipe(trial.stroke, trial.keyPath).computeMaxDeviation();
  });
}

/// Returns the area under the ROC curve of predicting each error in `real` by its word's error rate
/// in `simulated`. 0.5 is chance.
double computeErrorAuc(std::span<const Trial> real, std::span<const Trial> simulated) {
  std::map<WordId, ClusteredMean> errorsByWord;
  for (const Trial& trial : simulated) errorsByWord[trial.word].add("", trial.isError() ? 1 : 0);
  std::vector<double> errorScores;
  std::vector<double> correctScores;
  for (const Trial& trial : real) {
    (trial.isError() ? errorScores : correctScores)
        .push_back(errorsByWord.at(trial.word).estimateProportion().value);
  }
  std::ranges::sort(correctScores);
  double rankSum = 0;
  for (const double score : errorScores) {
    const auto ties = std::ranges::equal_range(correctScores, score);
    rankSum += static_cast<double>(ties.begin() - correctScores.begin()) +
               static_cast<double>(ties.size()) / 2;
  }
  return rankSum / static_cast<double>(errorScores.size() * correctScores.size());
}

std::map<WordPair, double> countConfusions(std::span<const Trial> trials) {
  std::map<WordPair, double> counts;
  for (const Trial& trial : trials) {
    if (trial.isError()) ++counts[{trial.expected, trial.predicted}];
  }
  return counts;
}

/// `sources[0]` holds the real swipes.
void printConfusionRows(std::span<const Source> sources) {
  const std::span<const Trial> real = sources[0].trials;
  const auto realCounts = countConfusions(real);
  const auto scaleToReal = [&](double count, std::span<const Trial> trials) {
    return count * static_cast<double>(real.size()) / static_cast<double>(trials.size());
  };
  printRow("AUC for which swipes fail", sources, [&](std::span<const Trial> trials) {
    return trials.data() == real.data() ? "" : std::format("{:.3f}", computeErrorAuc(real, trials));
  });
  printRow("real errors whose confusion is simulated, %", sources,
           [&](std::span<const Trial> trials) {
             const auto counts = countConfusions(trials);
             double sharedCount = 0;
             double totalCount = 0;
             for (const auto& [pair, count] : realCounts) {
               totalCount += count;
               if (counts.contains(pair)) sharedCount += count;
             }
             return std::format("{:.0f}", 100 * sharedCount / totalCount);
           });
  std::vector<std::pair<WordPair, double>> ranked(realCounts.begin(), realCounts.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<WordPair, double>::second);
  for (const WordPair& pair :
       ranked | std::views::take(kPrintedConfusionCount) | std::views::keys) {
    printRow(std::format("count of \"{}\" as \"{}\"", toUtf8(pair.first), toUtf8(pair.second)),
             sources, [&](std::span<const Trial> trials) {
               return std::format("{:.1f}", scaleToReal(countConfusions(trials)[pair], trials));
             });
  }
}

void printComparison(std::string_view title, std::span<const Source> sources,
                     const WordSampler& wordSampler) {
  printHeader(title, sources);
  printErrorRow("all words", sources, [](const Trial&) { return true; });
  for (const auto& [min, max] : {std::pair(2UZ, 3UZ), {4, 6}, {7, 99}}) {
    printErrorRow(std::format("{} to {} letters", min, max), sources, [&](const Trial& trial) {
      return trial.expected.size() >= min && trial.expected.size() <= max;
    });
  }
  for (const auto& [min, max] : {std::pair(1e-3, 1.0), {1e-5, 1e-3}, {0, 1e-5}}) {
    printErrorRow(std::format("frequency {} to {}", min, max), sources, [&](const Trial& trial) {
      const double probability = wordSampler.getProbability(trial.word);
      return probability > min && probability <= max;
    });
  }
  printPathRows(sources);
  printConfusionRows(sources);
}

}  // namespace

void printRealismReport(const ReportOptions& options) {
  const auto wordSampler = std::make_shared<WordSampler>(loadLexicon(kLexicons.get("en")));
  TrialRunner runner(*loadLayout(kLayouts.get("qwerty")), wordSampler, options.model);
  const std::vector<Simulator> simulators = makeAllSimulators(options.dataDirectory);
  for (const std::string& corpus : {std::format("how-we-swipe/{}-phrases", options.split),
                                    std::format("how-we-swipe/{}-words", options.split),
                                    std::format("futo-swipes/en-{}", options.split)}) {
    std::vector<Source> sources{
        {"real", runner.runRecorded(options.dataDirectory / (corpus + ".jsonl.gz"))}};
    const std::vector<WordId> words = repeatWords(sources[0].trials, options.swipeCount);
    for (const Simulator& simulator : simulators)
      sources.push_back({simulator.name, runner.runSimulated(simulator, words)});
    printComparison(std::format("{}, {} swipes", corpus, sources[0].trials.size()), sources,
                    *wordSampler);
  }
}

}  // namespace anyswipe::bench
