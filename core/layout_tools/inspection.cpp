#include "core/layout_tools/inspection.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/decoder/gesture/capital_gesture.h"
#include "core/decoder/model/model.h"
#include "core/decoder/search/alignment.h"
#include "core/text/hangul.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr int kGridColumnCount = 72;
constexpr int kMaxGridRowCount = 96;

/// Fills `inspection.field`. Each step's field is scaled so that its peak equals the step's gate,
/// and each cell takes the maximum over all steps.
void rasterizeField(std::span<const float> output, const Features& features, const Layout& layout,
                    Inspection& inspection) {
  inspection.columnCount = kGridColumnCount;
  inspection.rowCount =
      std::clamp(static_cast<int>(kGridColumnCount / layout.getAspectRatio()), 1, kMaxGridRowCount);
  std::vector<KeyTarget> cells;
  for (int row = 0; row < inspection.rowCount; ++row) {
    for (int column = 0; column < kGridColumnCount; ++column) {
      const Vec2 center{(column + 0.5F) / kGridColumnCount,
                        (row + 0.5F) / static_cast<float>(inspection.rowCount)};
      cells.push_back({layout.toPitches(center), {}});
    }
  }
  Emissions cellEmissions;
  FieldEvaluator(cells).computeEmissions(output, features, cellEmissions);
  inspection.field.assign(cells.size(), 0);
  for (int step = 0; step < cellEmissions.stepCount(); ++step) {
    const std::span<const float> values = cellEmissions.row(step);
    const float scale = (1 - cellEmissions.blank(step)) / std::ranges::max(values);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      inspection.field[cell] = std::max(inspection.field[cell], values[cell] * scale);
    }
  }
}

/// Returns the symbols of the letters of `word` that have keys. A letter without a key, such as ß,
/// is replaced by its base letters.
std::vector<Symbol> computeSymbolPath(std::string_view word, const Lexicon& lexicon,
                                      const KeyMap& keys, const Unicode& unicode) {
  std::vector<Symbol> path;
  const auto appendIfOnLayout = [&](char32_t letter) {
    const auto found = std::ranges::find(lexicon.alphabet(), letter, &Letter::folded);
    const auto symbol = static_cast<Symbol>(found - lexicon.alphabet().begin());
    const bool hasKey = symbol < keys.symbolCount() && !keys.getKeys(symbol).empty();
    if (hasKey) path.push_back(symbol);
    return hasKey;
  };
  for (const char32_t letter :
       hangul::splitSyllables(foldText(word, unicode, lexicon.metadata().language))) {
    if (!isOptionalLetter(letter) && !appendIfOnLayout(letter))
      std::ranges::for_each(getBaseLetters(letter, unicode), appendIfOnLayout);
  }
  return path;
}

}  // namespace

Inspection inspectDecode(std::span<const Point> points, std::span<const float> encoderOutput,
                         std::span<const Candidate> candidates, const Layout& layout,
                         const Lexicon& lexicon, const Model& model, const Unicode& unicode) {
  if (model.settings().head != Head::kRelative) {
    throw Error(
        "inspection requires a model with the relative head, whose field is relative to the "
        "finger");
  }
  Features features;
  extractFeatures(model.settings().featureSet, removeCapitalGesture(toStroke(points, layout)),
                  layout.pitch(), features);
  const KeyMap keys(layout, lexicon.alphabet());
  Emissions keyEmissions;
  Emissions symbolEmissions;
  model.createFieldEvaluator(layout).computeEmissions(encoderOutput, features, keyEmissions);
  sumOverKeys(keyEmissions, keys, symbolEmissions);

  Inspection inspection;
  for (int step = 0; step < keyEmissions.stepCount(); ++step) {
    inspection.steps.push_back(
        {layout.fromPitches(features.stepSamples[step].position), 1 - keyEmissions.blank(step)});
  }
  rasterizeField(encoderOutput, features, layout, inspection);

  CtcAligner aligner;
  std::vector<KeyAlignment> alignments;
  for (const Candidate& candidate : candidates) {
    inspection.candidates.push_back({candidate, {}});
    const std::vector<Symbol> path = computeSymbolPath(candidate.word, lexicon, keys, unicode);
    if (path.empty() || !std::isfinite(aligner.align(path, symbolEmissions, keys, alignments)))
      continue;
    for (const auto [symbol, isDoubled, step] : alignments) {
      const float fraction =
          symbolEmissions.row(step)[symbol] / std::max(inspection.steps[step].gate, 1e-6F);
      const std::u32string letter(isDoubled ? 2 : 1, lexicon.alphabet()[symbol].folded);
      inspection.candidates.back().letters.push_back(
          {toUtf8(letter), step, std::min(fraction, 1.0F)});
    }
  }
  return inspection;
}

}  // namespace anyswipe
