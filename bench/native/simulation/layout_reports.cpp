#include <algorithm>
#include <print>
#include <ranges>
#include <utility>

#include "bench/native/simulation/reports.h"
#include "bench/native/simulation/trials.h"
#include "core/decoder/gesture/aligned_swipe.h"
#include "core/simulation/user_model.h"
#include "native/assets.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::bench {
namespace {

/// A swipe that deviates more from its key path was abandoned or misspelled.
constexpr float kMaxCompleteSwipeDeviation = 2;

/// One list of trials for each layout.
using TrialsByLayout = std::vector<std::vector<Trial>>;

/// Everything but the layout that determines an error rate.
struct Protocol {
  std::shared_ptr<const WordSampler> wordSampler;
  std::vector<WordId> words;
  std::string model;
  Simulator simulator;
};

/// Returns `count` words in proportion to their frequency.
std::vector<WordId> sampleByFrequency(const WordSampler& wordSampler, std::size_t count) {
  std::vector<WordId> words;
  words.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    words.push_back(
        wordSampler.getWordAtQuantile((static_cast<double>(i) + 0.5) / static_cast<double>(count)));
  }
  return words;
}

Protocol makeScoreProtocol(const ReportOptions& options) {
  const auto wordSampler = std::make_shared<WordSampler>(loadLexicon(kLexicons.get("en")));
  return {wordSampler, sampleByFrequency(*wordSampler, options.swipeCount), options.model,
          makeMinimumJerkSimulator()};
}

void printLayoutHeader(std::string_view title, const ReportOptions& options) {
  std::print("\n| {} |", title);
  for (const std::string& layout : options.layouts) std::print(" `{}` |", layout);
  std::print("\n|---|");
  for (std::size_t i = 0; i < options.layouts.size(); ++i) std::print("---|");
  std::println();
}

TrialsByLayout runProtocol(const Protocol& protocol, const ReportOptions& options) {
  TrialsByLayout trialsByLayout;
  for (const std::string& layout : options.layouts) {
    TrialRunner runner(*loadLayout(kLayouts.resolve(layout)), protocol.wordSampler, protocol.model);
    trialsByLayout.push_back(runner.runSimulated(protocol.simulator, protocol.words));
  }
  return trialsByLayout;
}

/// Prints each layout's percentage of trials that satisfy `isCounted` and, in parentheses, its
/// ratio to the first layout's.
void printLayoutRow(std::string_view label, const TrialsByLayout& trialsByLayout,
                    const std::function<bool(const Trial&)>& isCounted = &Trial::isError) {
  const auto computePercent = [&](std::span<const Trial> trials) {
    return 100 * static_cast<double>(std::ranges::count_if(trials, isCounted)) /
           static_cast<double>(trials.size());
  };
  const double firstPercent = computePercent(trialsByLayout.front());
  std::print("| {} | {:.1f} |", label, firstPercent);
  for (const std::vector<Trial>& trials : trialsByLayout | std::views::drop(1))
    std::print(" {:.1f} ({:.2f}) |", computePercent(trials), computePercent(trials) / firstPercent);
  std::println();
}

std::u32string mergeDoubledLetters(std::u32string word) {
  word.erase(std::ranges::unique(word).begin(), word.end());
  return word;
}

/// Prints the error rate, and its three parts.
void printErrorBreakdown(std::string_view label, const TrialsByLayout& trialsByLayout) {
  const auto hasSameKeys = [](const Trial& trial) {
    return mergeDoubledLetters(trial.expected) == mergeDoubledLetters(trial.predicted);
  };
  const auto isComplete = [](const Trial& trial) {
    return AlignedSwipe(trial.stroke, trial.keyPath).computeMaxDeviation() <=
           kMaxCompleteSwipeDeviation;
  };
  printLayoutRow(label, trialsByLayout);
  printLayoutRow("- a word with the same keys", trialsByLayout,
                 [&](const Trial& trial) { return trial.isError() && hasSameKeys(trial); });
  printLayoutRow("- abandoned or misspelled", trialsByLayout,
                 [&](const Trial& trial) { return !hasSameKeys(trial) && !isComplete(trial); });
  printLayoutRow("- other errors", trialsByLayout,
                 [&](const Trial& trial) { return !hasSameKeys(trial) && isComplete(trial); });
}

void scaleAimError(SwipeStyle& style, Vec2 numerator, Vec2 denominator) {
  style.aimStdDev = {style.aimStdDev.x * numerator.x / denominator.x,
                     style.aimStdDev.y * numerator.y / denominator.y};
}

}  // namespace

void printLayoutReport(const ReportOptions& options) {
  Protocol protocol = makeScoreProtocol(options);
  printLayoutHeader("simulator", options);
  for (const Simulator& simulator : makeAllSimulators(options.dataDirectory)) {
    protocol.simulator = simulator;
    printLayoutRow(simulator.name, runProtocol(protocol, options));
  }
}

void printConditionReport(const ReportOptions& options) {
  Protocol protocol = makeScoreProtocol(options);
  printLayoutHeader("condition", options);
  printErrorBreakdown("the score's words and lexicon", runProtocol(protocol, options));

  protocol.wordSampler = std::make_shared<WordSampler>(
      loadLexicon(options.dataDirectory / "aosp/en_wordlist.combined.gz"));
  const std::vector<Trial> recorded =
      TrialRunner(*loadLayout(kLayouts.get("qwerty")), protocol.wordSampler, protocol.model)
          .runRecorded(options.dataDirectory /
                       std::format("futo-swipes/en-{}.jsonl.gz", options.split));
  protocol.words = repeatWords(recorded, options.swipeCount);
  printErrorBreakdown("FUTO's real QWERTY swipes, AOSP lexicon", {recorded});
  printErrorBreakdown("FUTO's prompts, AOSP lexicon", runProtocol(protocol, options));

  const auto printVariant = [&](std::string_view label, const auto& adjustStyle) {
    protocol.simulator = makeMinimumJerkSimulator(adjustStyle);
    printLayoutRow(label, runProtocol(protocol, options));
  };
  const Vec2 qwertyPitchMm = computePitchMm(*loadLayout(kLayouts.get("qwerty")));
  printVariant("touch error constant in millimeters", [&](SwipeStyle& style, const Layout& layout) {
    scaleAimError(style, qwertyPitchMm, computePitchMm(layout));
    scaleAimError(style, {1, 1}, computeTouchErrorScale(layout));
  });
  printVariant("users stop on every key", [](SwipeStyle& style, const Layout&) {
    style.overlap = 0;
    style.passThroughDistance = 0;
  });
  printVariant("a quarter less touch error",
               [](SwipeStyle& style, const Layout&) { scaleAimError(style, {3, 3}, {4, 4}); });
}

}  // namespace anyswipe::bench
