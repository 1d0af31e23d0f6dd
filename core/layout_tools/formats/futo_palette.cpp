#include "core/layout_tools/formats/futo_palette.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>

#include "core/layout_tools/formats/futo_keys.h"

namespace anyswipe::futo {
namespace {

constexpr std::size_t kMaxNamedWidthCount = 5;
// These are fractions of the keyboard's width.
constexpr float kWidthPrecision = 1e-4F;
constexpr float kClusterTolerance = 3e-4F;
constexpr float kUnitWidth = 0.0099F;
constexpr float kFitTolerance = 0.006F;
/// Keys matter more than gaps, which can be sums of any widths.
constexpr int kKeyWeight = 100;

struct WidthCluster {
  float minWidth = 0;
  int weight = 0;
};

}  // namespace

Palette::Palette(std::span<const GridRow> rows) {
  std::vector<WidthCluster> samples;
  for (const GridRow& row : rows) {
    for (const Cell& cell : row.cells)
      samples.push_back({cell.width, cell.isGap() ? 1 : kKeyWeight});
  }
  std::ranges::sort(samples, {}, &WidthCluster::minWidth);
  std::vector<WidthCluster> clusters;
  for (const WidthCluster& sample : samples) {
    if (clusters.empty() || sample.minWidth - clusters.back().minWidth > kClusterTolerance) {
      clusters.push_back({sample.minWidth, 0});
    }
    clusters.back().weight += sample.weight;
  }
  std::ranges::stable_sort(clusters, std::greater(), &WidthCluster::weight);
  for (const WidthCluster& cluster : clusters) {
    if (widths_.size() == kMaxNamedWidthCount) {
      widths_.back() = kUnitWidth;
      hasUnit_ = true;
      break;
    }
    // Rounded down, as the app asserts that a row is no wider than the keyboard.
    const float stepCount = std::round(cluster.minWidth / kWidthPrecision) - 1;
    widths_.push_back(std::max(stepCount, 1.0F) * kWidthPrecision);
  }
}

Palette::Repetition Palette::fitKey(float width, float maxWidth) const {
  maxWidth = limitWidth(width, maxWidth);
  Repetition best;
  std::tuple<float, int, float> minCost{std::numeric_limits<float>::infinity(), 0, 0};
  for (std::size_t i = 0; i < widths_.size(); ++i) {
    // Copies of a Regular key get different long presses from the app, and so do not merge.
    const float maxCount =
        i == 0 || widths_[i] < kUnitWidth ? 1 : std::floor(maxWidth / widths_[i]);
    const float count = std::max(std::min(std::round(width / widths_[i]), maxCount), 1.0F);
    const float overflow = count * widths_[i] > maxWidth ? 1 : 0;
    const float error = std::abs(count * widths_[i] - width) + overflow;
    const std::tuple cost{std::max(error, kFitTolerance), static_cast<int>(count), error};
    if (cost < minCost) {
      minCost = cost;
      best = {i, static_cast<int>(count)};
    }
  }
  return best;
}

std::vector<std::size_t> Palette::fitGap(float width, float maxWidth) const {
  maxWidth = limitWidth(width, maxWidth);
  std::vector<std::size_t> indices;
  while (true) {
    std::optional<std::size_t> widest;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const float tolerance = std::min(kUnitWidth, widths_[i]) / 2;
      const bool fits =
          widths_[i] <= std::min(width + tolerance, maxWidth) && widths_[i] >= kUnitWidth / 5;
      if (fits && (!widest || widths_[i] > widths_[*widest])) widest = i;
    }
    if (!widest) return indices;
    indices.push_back(*widest);
    width -= widths_[*widest];
    maxWidth -= widths_[*widest];
  }
}

std::string_view Palette::getName(std::size_t index) {
  return kWidthNames[index == 0 ? std::size_t{kRegular} : kFirstCustom + index - 1];
}

std::string Palette::formatEntries() const {
  std::string text;
  for (std::size_t i = 0; i < widths_.size(); ++i) {
    text += fmt::format("  {}: {:.4f}\n", getName(i), widths_[i]);
  }
  return text;
}

}  // namespace anyswipe::futo
