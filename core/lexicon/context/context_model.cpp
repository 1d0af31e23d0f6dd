#include "core/lexicon/context/context_model.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/text/last_words.h"
#include "core/text/letters.h"
#include "core/text/running_text.h"

namespace anyswipe {
namespace {

/// Adds a constant to `logRatios`, so that the classes' probabilities sum to 1.
void normalizeClassRatios(std::span<float> logRatios, std::span<const std::uint8_t> classCosts) {
  const auto getLogProbability = [&](std::size_t index) {
    return logRatios[index] - kNatsPerContextStep * static_cast<float>(classCosts[index]);
  };
  float max = getLogProbability(0);
  for (std::size_t index = 1; index < logRatios.size(); ++index) {
    max = std::max(max, getLogProbability(index));
  }
  float sum = 0;
  for (std::size_t index = 0; index < logRatios.size(); ++index) {
    sum += std::exp(getLogProbability(index) - max);
  }
  const float logSum = max + std::log(sum);
  for (float& logRatio : logRatios) logRatio -= logSum;
}

void addRowWeights(const ContextTable& table, std::uint32_t row, std::span<float> logRatios) {
  for (auto entry = table.entryOffsets[row]; entry < table.entryOffsets[row + 1]; ++entry) {
    logRatios[table.columns[entry]] +=
        kNatsPerContextStep * static_cast<float>(table.weights[entry]);
  }
}

}  // namespace

ContextWindow ContextModel::findWindow(std::string_view text, const Unicode& unicode) const {
  std::string buffer;
  std::vector<TextToken> tokens = tokenizeLastSentence(text, buffer);
  const bool hasSentenceStart = !tokens.empty() && tokens[0].kind == TextToken::Kind::kSentenceEnd;
  ContextWindow window;
  window.fill(hasSentenceStart ? ContextVocabulary::kSentenceStart : ContextVocabulary::kUnknown);
  for (std::size_t index = 0; index < std::min(window.size(), tokens.size()); ++index) {
    const TextToken& token = tokens[tokens.size() - 1 - index];
    if (token.kind == TextToken::Kind::kComma) window[index] = ContextVocabulary::kComma;
    if (token.kind == TextToken::Kind::kCode) window[index] = ContextVocabulary::kCode;
    if (token.kind == TextToken::Kind::kWord) {
      const ContextVocabulary& vocabulary = parameters_.vocabulary;
      window[index] = vocabulary.findUsualSpelling(
          vocabulary.findHistoryWord(normalizeWord(token.text, unicode), token.isInitial, unicode));
    }
  }
  return window;
}

ContextModel::History ContextModel::findFoldedHistory(std::string_view text,
                                                      const Unicode& unicode) const {
  History history{.classLogRatios = {}, .wordRows = {}, .unicode = &unicode};
  ContextWindow window{};
  // The table at `index` has the n-grams whose history is `index` + 1 words.
  std::uint32_t index = 0;
  for (const std::string& spelling : getLastWords(text, parameters_.tables.size(), unicode)) {
    const auto word = parameters_.vocabulary.findIgnoringApostrophes(spelling);
    if (!word) break;
    window[index] = *word;
    const ContextTable& table = parameters_.tables[index];
    if (const auto row = table.findRow(table.computeKey(window, parameters_.classes))) {
      history.wordRows.push_back({index, *row});
    }
    ++index;
  }
  return history;
}

ContextModel::History ContextModel::findHistory(std::string_view textBeforeCaret,
                                                const Unicode& unicode) const {
  if (parameters_.isFolded) return findFoldedHistory(textBeforeCaret, unicode);
  const ContextWindow window = findWindow(textBeforeCaret, unicode);
  History history;
  history.classLogRatios.resize(parameters_.classes.count);
  for (std::uint32_t index = 0; index < parameters_.tables.size(); ++index) {
    const ContextTable& table = parameters_.tables[index];
    const auto row = table.findRow(table.computeKey(window, parameters_.classes));
    if (!row) continue;
    if (table.predictsClass) {
      addRowWeights(table, *row, history.classLogRatios);
    } else {
      history.wordRows.push_back({index, *row});
    }
  }
  normalizeClassRatios(history.classLogRatios, parameters_.classCosts);
  return history;
}

float ContextModel::computeLogProbabilityRatio(const History& history,
                                               std::string_view spelling) const {
  std::optional<ContextWord> word;
  float logRatio = 0;
  if (!history.classLogRatios.empty()) {
    word = parameters_.vocabulary.findTarget(spelling);
    logRatio = history.classLogRatios[parameters_.classes.byWord[*word]];
  } else if (history.unicode != nullptr) {
    word = parameters_.vocabulary.findIgnoringApostrophes(
        toUtf8(foldText(spelling, *history.unicode)));
  }
  for (const History::Row& row : history.wordRows) {
    const int weight = parameters_.tables[row.tableIndex].getWeight(row.rowIndex, word);
    logRatio += kNatsPerContextStep * static_cast<float>(weight);
  }
  return logRatio;
}

std::vector<ContextModel::Prediction> ContextModel::predictWords(const History& history,
                                                                 std::size_t count) const {
  if (history.classLogRatios.empty()) return {};
  std::vector<float> scores(parameters_.vocabulary.size());
  // A row's bias is the same for every word, so the normalization cancels it.
  for (const History::Row& row : history.wordRows) {
    addRowWeights(parameters_.tables[row.tableIndex], row.rowIndex, scores);
  }
  // An insertion sort: words come in order of frequency, so few of them enter the list.
  std::vector<ContextWord> best;
  for (std::size_t word = 0; word < scores.size(); ++word) {
    const std::uint8_t cost = parameters_.wordCosts[word];
    if (cost == kUnpredictableWord) continue;
    scores[word] += history.classLogRatios[parameters_.classes.byWord[word]] -
                    kNatsPerContextStep * static_cast<float>(cost);
    auto position = best.end();
    while (position != best.begin() && scores[*(position - 1)] < scores[word]) --position;
    if (position == best.end() && best.size() == count) continue;
    best.insert(position, static_cast<ContextWord>(word));
    if (best.size() > count) best.pop_back();
  }
  std::vector<Prediction> predictions;
  if (best.empty()) return predictions;
  // Most words are too improbable to change the sum, and skipping them saves most of the time.
  constexpr float kMinRelativeScore = -10;
  const float maxScore = scores[best.front()];
  float sum = 0;
  for (std::size_t word = 0; word < scores.size(); ++word) {
    const float relativeScore = scores[word] - maxScore;
    if (relativeScore > kMinRelativeScore && parameters_.wordCosts[word] != kUnpredictableWord) {
      sum += std::exp(relativeScore);
    }
  }
  predictions.reserve(best.size());
  for (const ContextWord word : best) {
    predictions.push_back({std::string(parameters_.vocabulary.spelling(word)),
                           scores[word] - maxScore - std::log(sum)});
  }
  return predictions;
}

}  // namespace anyswipe
