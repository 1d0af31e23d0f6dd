// Fits TemplateWeights to real swipes under the reference protocol, and prints them.
//
//   tune_templates LEXICON PHRASES WORDS
//
// It maximizes the likelihood of the target words, which is smoother than accuracy and calibrates
// the scores in nats, and then selects the frequency weight by accuracy. The channel distances are
// computed once per swipe; the optimizer only reweights them.
#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <set>
#include <utility>

#include "bench/native/load_rows.h"
#include "core/corpus/evaluation/coverage.h"
#include "core/decoder/gesture/pauses.h"
#include "core/decoder/gesture/resample.h"
#include "core/decoder/templates/shortlist.h"
#include "core/decoder/templates/template_weights.h"
#include "native/assets.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::bench {
namespace {

/// The weight of phrase swipes relative to word swipes. Tuning on random words alone makes the
/// frequency weight too small for real text.
constexpr double kPhraseWeight = 3;
/// Candidates retained per swipe. The others cannot rank first under any plausible weights.
constexpr std::size_t kMaxCandidateCount = 50;

constexpr auto kTunedWeights =
    std::to_array<std::pair<std::string_view, float TemplateWeights::*>>({
        {"location", &TemplateWeights::location},
        {"locationAtEnds", &TemplateWeights::locationAtEnds},
        {"isInTunnel", &TemplateWeights::isInTunnel},
        {"shape", &TemplateWeights::shape},
        {"start", &TemplateWeights::start},
        {"end", &TemplateWeights::end},
        {"frequency", &TemplateWeights::frequency},
        {"acronym", &TemplateWeights::acronym},
    });

struct CandidateFeatures {
  ChannelDistances distances;
  std::uint8_t frequency = 0;
  bool isAcronym = false;
  bool isTarget = false;

  [[nodiscard]] float computeScore(const TemplateWeights& weights) const {
    return weights.scoreGeometry(distances) + weights.scoreFrequency(frequency, isAcronym);
  }
};

/// The candidates for one swipe.
using RankingExample = std::vector<CandidateFeatures>;

RankingExample makeRankingExample(const Row& row, const Layout& layout, const Lexicon& lexicon,
                                  const KeyMap& keys) {
  const Stroke stroke = removePauses(toStroke(row.points, layout));
  const ResampledPath swipe(stroke);
  const std::u32string target = computeMatchKey(row.word, {}, nativeUnicode());
  RankingExample example;
  for (const Template& candidate : shortlistTemplates(stroke, lexicon.trie(), keys)) {
    const WordId word = lexicon.trie().words(candidate.node).front();
    example.push_back({swipe.computeDistances(ResampledPath(candidate.vertices)),
                       lexicon.frequency(word), lexicon.isAcronym(word),
                       computeMatchKey(lexicon.spelling(word), {}, nativeUnicode()) == target});
  }
  std::ranges::sort(example, std::greater{},
                    [](const CandidateFeatures& features) { return features.computeScore({}); });
  return {example.begin(),
          example.begin() + std::min<std::ptrdiff_t>(std::ssize(example), kMaxCandidateCount)};
}

std::vector<RankingExample> loadRankingExamples(const std::filesystem::path& file,
                                                const Lexicon& baseLexicon) {
  std::cerr << "Measuring " << file.string() << '\n';
  const std::vector<Row> rows = loadRows(file);
  std::set<std::string> targets;
  for (const Row& row : rows) targets.insert(row.word);
  const Lexicon lexicon = extendWithTargets(baseLexicon, targets, {}, nativeUnicode());
  const auto layout = loadLayout(kLayouts.get("qwerty"));
  const KeyMap keys(*layout, lexicon.alphabet());

  std::vector<RankingExample> examples;
  examples.reserve(rows.size());
  for (const Row& row : rows) examples.push_back(makeRankingExample(row, *layout, lexicon, keys));
  return examples;
}

double computeMeanLoss(const std::vector<RankingExample>& examples,
                       const TemplateWeights& weights) {
  double loss = 0;
  for (const RankingExample& example : examples) {
    double totalMass = 0;
    double targetMass = 0;
    for (const CandidateFeatures& features : example) {
      const double mass = std::exp(static_cast<double>(features.computeScore(weights)));
      totalMass += mass;
      if (features.isTarget) targetMass += mass;
    }
    if (targetMass > 0) loss -= std::log(targetMass / totalMass);
  }
  return loss / static_cast<double>(examples.size());
}

double computeTop1Percent(const std::vector<RankingExample>& examples,
                          const TemplateWeights& weights) {
  const auto correctCount = std::ranges::count_if(examples, [&](const RankingExample& example) {
    const auto computeScore = [&](const CandidateFeatures& features) {
      return features.computeScore(weights);
    };
    return !example.empty() && std::ranges::max(example, {}, computeScore).isTarget;
  });
  return 100 * static_cast<double>(correctCount) / static_cast<double>(examples.size());
}

/// Coordinate descent: scales one weight at a time while the loss decreases, with decreasing step
/// sizes.
TemplateWeights minimizeLoss(const auto& loss) {
  TemplateWeights best;
  double minLoss = loss(best);
  for (const float step : {1.3F, 1.1F, 1.03F}) {
    for (bool improved = true; std::exchange(improved, false);) {
      for (const auto& [name, weight] : kTunedWeights) {
        for (const float factor : {step, 1 / step}) {
          TemplateWeights trial = best;
          trial.*weight *= factor;
          if (const double value = loss(trial); value < minLoss - 1e-5) {
            minLoss = value;
            best = trial;
            improved = true;
          }
        }
      }
    }
  }
  return best;
}

void tuneWeights(const char* lexiconFile, const char* phrasesFile, const char* wordsFile) {
  const auto lexicon = loadLexicon(lexiconFile);
  const std::vector<RankingExample> phrases = loadRankingExamples(phrasesFile, *lexicon);
  const std::vector<RankingExample> words = loadRankingExamples(wordsFile, *lexicon);
  const auto loss = [&](const TemplateWeights& weights) {
    return kPhraseWeight * computeMeanLoss(phrases, weights) + computeMeanLoss(words, weights);
  };
  const auto printWeights = [&](std::string_view label, const TemplateWeights& weights) {
    std::print(std::cout, "{}: top-1 {:.1f} / {:.1f}, loss {:.4f}\n", label,
               computeTop1Percent(phrases, weights), computeTop1Percent(words, weights),
               loss(weights));
    for (const auto& [name, weight] : kTunedWeights) {
      std::print(std::cout, "  {} = {:.3}\n", name, weights.*weight);
    }
  };
  printWeights("Built in", {});
  const TemplateWeights maxLikelihoodWeights = minimizeLoss(loss);
  std::vector<TemplateWeights> trials;
  for (const float factor : {0.8F, 0.85F, 0.9F, 0.95F, 1.0F, 1.05F, 1.1F}) {
    trials.emplace_back(maxLikelihoodWeights).frequency *= factor;
  }
  printWeights("Fitted", std::ranges::max(trials, {}, [&](const TemplateWeights& weights) {
                 return kPhraseWeight * computeTop1Percent(phrases, weights) +
                        computeTop1Percent(words, weights);
               }));
}

}  // namespace
}  // namespace anyswipe::bench

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("usage: tune_templates LEXICON PHRASES WORDS");
  anyswipe::bench::tuneWeights(argv[1], argv[2], argv[3]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
