#include "core/lexicon/context/builder/count_predictor.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace anyswipe {
namespace {

std::span<const std::uint16_t> getRowColumns(const ContextTable& table,
                                             std::optional<std::uint32_t> row) {
  if (!row) return {};
  return {table.columns.data() + table.entryOffsets[*row],
          table.columns.data() + table.entryOffsets[*row + 1]};
}

}  // namespace

CountPredictor::CountPredictor(std::span<const ContextTable> tables, const WordClasses& classes,
                               std::span<const double> wordProbabilities)
    : classes_(classes),
      classProbabilities_(classes.count),
      classCounts_(classes.count),
      classShareSums_(classes.count, 1) {
  for (int weight = -kMaxWeight; weight <= kMaxWeight; ++weight) {
    factors_.push_back(std::exp(kNatsPerContextStep * static_cast<float>(weight)));
  }
  for (const ContextTable& table : tables) {
    if (table.predictsClass) {
      classProducts_.push_back({&table, std::nullopt, {}});
    } else {
      wordTables_.push_back(&table);
    }
  }
  wordRows_.resize(wordTables_.size());
  for (std::size_t word = 0; word < wordProbabilities.size(); ++word) {
    classProbabilities_[classes.byWord[word]] += static_cast<float>(wordProbabilities[word]);
  }
  for (std::size_t word = 0; word < wordProbabilities.size(); ++word) {
    baseWordShares_.push_back(static_cast<float>(wordProbabilities[word]) /
                              classProbabilities_[classes.byWord[word]]);
  }
  wordShares_ = baseWordShares_;
}

const std::vector<float>& CountPredictor::computeClassScores(const ContextWindow& window) {
  const std::vector<float>* scores = &classProbabilities_;
  bool isStale = false;
  for (auto& [table, lastKey, values] : classProducts_) {
    const std::uint32_t key = table->computeKey(window, classes_);
    isStale = isStale || key != lastKey;
    if (isStale) {
      lastKey = key;
      values = *scores;
      if (const std::optional<std::uint32_t> row = table->findRow(key)) {
        for (auto entry = table->entryOffsets[*row]; entry < table->entryOffsets[*row + 1];
             ++entry) {
          values[table->columns[entry]] *= getFactor(table->weights[entry]);
        }
      }
    }
    scores = &values;
  }
  return *scores;
}

void CountPredictor::updateWordShares(const ContextWindow& window) {
  std::vector<std::optional<std::uint32_t>> rows;
  rows.reserve(wordTables_.size());
  for (const ContextTable* table : wordTables_) {
    rows.push_back(table->findRow(table->computeKey(window, classes_)));
  }
  if (rows == wordRows_) return;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (const ContextWord word : getRowColumns(*wordTables_[index], wordRows_[index])) {
      wordShares_[word] = baseWordShares_[word];
    }
  }
  std::ranges::fill(classShareSums_, 1);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const ContextTable& table = *wordTables_[index];
    for (const ContextWord& word : getRowColumns(table, rows[index])) {
      classShareSums_[classes_.byWord[word]] -= wordShares_[word];
      wordShares_[word] *= getFactor(table.weights[&word - table.columns.data()]);
      classShareSums_[classes_.byWord[word]] += wordShares_[word];
    }
  }
  wordRows_ = std::move(rows);
}

void CountPredictor::predictCounts(std::span<const ContextSample> samples) {
  std::ranges::fill(classCounts_, 0);
  double totalCount = 0;
  for (const ContextSample& sample : samples) {
    const std::vector<float>& scores = computeClassScores(sample.window);
    const float scale = sample.weight / std::reduce(scores.begin(), scores.end());
    for (std::size_t index = 0; index < scores.size(); ++index) {
      classCounts_[index] += scale * scores[index];
    }
    totalCount += sample.weight;
  }
  if (wordTables_.empty()) return;
  updateWordShares(samples.front().window);
  wordCountScale_ =
      static_cast<float>(totalCount / std::inner_product(classCounts_.begin(), classCounts_.end(),
                                                         classShareSums_.begin(), 0.0));
}

}  // namespace anyswipe
