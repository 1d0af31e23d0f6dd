#include "core/lexicon/context/builder/table_training.h"

#include <algorithm>
#include <cmath>

#include "core/lexicon/context/builder/context_writer.h"
#include "core/lexicon/context/builder/count_predictor.h"
#include "core/lexicon/context/builder/sparse_counter.h"

namespace anyswipe {
namespace {

/// A row takes about as many bytes as this many entries.
constexpr float kRowCostInEntries = 1;
/// A history that occurs once predicts too little to be stored.
constexpr double kMinRowCount = 1.5;

struct CandidateRow {
  std::uint32_t key;
  float totalCount;
  /// Sorted by column.
  std::vector<RowCell> cells;
};

/// Returns a cell for each observed column, and for each other column that was expected to occur.
std::vector<RowCell> listRowCells(const TableConfig& config, const SparseCounter<float>& observed,
                                  const CountPredictor& predictor, std::size_t columnCount) {
  constexpr float kMinExpectedCount = 1e-12F;
  const auto getExpectedCount = [&](std::uint16_t column) {
    return config.predictsClass ? predictor.getClassCount(column) : predictor.getWordCount(column);
  };
  std::vector<RowCell> cells;
  for (const std::uint16_t column : observed.indices()) {
    cells.push_back(
        {column, observed[column], std::max(getExpectedCount(column), kMinExpectedCount)});
  }
  for (std::size_t index = 0; index < columnCount; ++index) {
    const auto column = static_cast<std::uint16_t>(index);
    if (observed[column] == 0 && getExpectedCount(column) > config.penalty.l1 + config.minGain) {
      cells.push_back({column, 0, getExpectedCount(column)});
    }
  }
  return cells;
}

std::vector<CandidateRow> findCandidateRows(const TableConfig& config,
                                            const ContextParameters& model,
                                            std::span<const double> wordProbabilities,
                                            std::span<const ContextSample> samples) {
  // Words are sorted by frequency, so a row can expect few words past this multiple of its samples.
  constexpr std::size_t kScannedWordsPerSample = 8;
  const ContextTable shape{config.slots};
  const WordClasses& classes = model.classes;
  CountPredictor predictor(model.tables, classes, wordProbabilities);
  SparseCounter<float> observed(std::max<std::size_t>(classes.byWord.size(), classes.count));
  std::vector<CandidateRow> rows;
  while (!samples.empty()) {
    const std::uint32_t key = shape.computeKey(samples.front().window, classes);
    const auto end = std::ranges::find_if(samples, [&](const ContextSample& sample) {
      return shape.computeKey(sample.window, classes) != key;
    });
    const std::span<const ContextSample> rowSamples(samples.begin(), end);
    samples = samples.subspan(rowSamples.size());
    double totalCount = 0;
    observed.clear();
    for (const ContextSample& sample : rowSamples) {
      observed.add(config.predictsClass ? classes.byWord[sample.target] : sample.target,
                   sample.weight);
      totalCount += sample.weight;
    }
    if (totalCount < kMinRowCount) continue;

    predictor.predictCounts(rowSamples);
    std::vector<RowCell> cells = listRowCells(
        config, observed, predictor,
        config.predictsClass
            ? classes.count
            : std::min(classes.byWord.size(), kScannedWordsPerSample * rowSamples.size()));
    fitRow(cells, static_cast<float>(totalCount), config.penalty);
    std::erase_if(cells, [&](const RowCell& cell) { return cell.gain <= config.minGain; });
    std::ranges::sort(cells, {}, &RowCell::column);
    if (!cells.empty()) {
      rows.push_back({key, static_cast<float>(totalCount), {cells.begin(), cells.end()}});
    }
  }
  return rows;
}

std::int8_t quantizeWeight(float weight) {
  return static_cast<std::int8_t>(
      std::clamp(std::round(weight / kNatsPerContextStep), -127.0F, 127.0F));
}

/// Keeps the cells whose gains exceed `minGain`, and fits them again without the others.
ContextTable pruneRows(std::span<const CandidateRow> rows, const TableConfig& config, float minGain,
                       std::span<const float> wordPriorities) {
  ContextTable table{config.slots, config.predictsClass};
  std::vector<RowCell> cells;
  for (const CandidateRow& row : rows) {
    cells.clear();
    float surplus = 0;
    for (const RowCell& cell : row.cells) {
      const float threshold = config.predictsClass
                                  ? minGain
                                  : std::max(config.minGain, minGain / wordPriorities[cell.column]);
      if (cell.gain <= threshold) continue;
      cells.push_back(cell);
      surplus += (cell.gain - threshold) / threshold;
    }
    if (surplus <= kRowCostInEntries) continue;
    const float bias = fitRow(cells, row.totalCount, config.penalty);
    for (const RowCell& cell : cells) {
      const std::int8_t weight = quantizeWeight(cell.weight);
      if (weight != 0) table.addEntry(cell.column, weight);
    }
    // The reader normalizes the classes' probabilities, so their rows need no bias.
    table.endRow(row.key, quantizeWeight(config.predictsClass ? 0 : bias));
  }
  return table;
}

}  // namespace

ContextTable trainContextTable(const TableConfig& config, double maxCompressedBytes,
                               const ContextParameters& model,
                               std::span<const double> wordProbabilities,
                               std::span<const float> wordPriorities,
                               std::vector<ContextSample>& samples) {
  sortContextSamples(samples, config.slots, model.classes);
  const std::vector<CandidateRow> rows =
      findCandidateRows(config, model, wordProbabilities, samples);
  // The size falls more slowly than the threshold rises, so these steps approach it from above.
  for (float minGain = config.minGain;;) {
    ContextTable table = pruneRows(rows, config, minGain, wordPriorities);
    const double size = estimateCompressedSize(encodeContextTable(table));
    if (size <= maxCompressedBytes || table.keys.empty()) return table;
    minGain *= static_cast<float>(1.005 * std::min(size / std::max(maxCompressedBytes, 1.0), 4.0));
  }
}

}  // namespace anyswipe
