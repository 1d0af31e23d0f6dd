#include "core/layout_tools/formats/layout_difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/layout_tools/formats/grid.h"
#include "core/layout_tools/formats/notes.h"
#include "core/text/document.h"

namespace anyswipe {
namespace {

/// In pitches. A smaller displacement is not visible.
constexpr float kPitchTolerance = 0.05F;
/// As a fraction of the keyboard's size.
constexpr float kNormalizedTolerance = 0.01F;
constexpr auto kExportedActions =
    std::to_array<std::string_view>({"", "shift", "backspace", "space", "enter", "symbols"});

const std::string& getKeyName(const PositionedCell& key) {
  return key.cell.binding.text.empty() ? key.cell.binding.action : key.cell.binding.text;
}

/// Returns, for each axis, the larger displacement of the two edges.
Vec2 computeDisplacement(const KeyRect& from, const KeyRect& to) {
  const Vec2 centerOffset = to.center - from.center;
  const Vec2 sizeChange = to.halfSize - from.halfSize;
  return {std::abs(centerOffset.x) + std::abs(sizeChange.x),
          std::abs(centerOffset.y) + std::abs(sizeChange.y)};
}

/// Rescales the keys as an import does, and removes those that it crops.
void cropToLetterRows(std::vector<PositionedCell>& keys) {
  float top = 1;
  float bottom = 0;
  for (const auto& [rect, cell] : keys) {
    if (!cell.isLetter) continue;
    top = std::min(top, rect.center.y - rect.halfSize.y);
    bottom = std::max(bottom, rect.center.y + rect.halfSize.y);
  }
  std::vector<PositionedCell> cropped;
  for (auto [rect, cell] : keys) {
    const float from = std::max(rect.center.y - rect.halfSize.y, top);
    const float to = std::min(rect.center.y + rect.halfSize.y, bottom);
    if (to - from < rect.halfSize.y - 1e-4F) continue;
    rect.center.y = ((from + to) / 2 - top) / (bottom - top);
    rect.halfSize.y = (to - from) / 2 / (bottom - top);
    cropped.push_back({rect, std::move(cell)});
  }
  keys = std::move(cropped);
}

}  // namespace

bool LayoutDifference::isNoWorseThan(const LayoutDifference& other) const {
  return !hasUnverifiedKeys &&
         maxLetterDisplacement <=
             std::max(other.maxLetterDisplacement + kPitchTolerance / 2, kPitchTolerance) &&
         maxNormalizedDisplacement <=
             std::max(other.maxNormalizedDisplacement + 1e-3F, kNormalizedTolerance) &&
         displacedFunctionKeys.size() <= other.displacedFunctionKeys.size() &&
         missingKeys.size() <= other.missingKeys.size() &&
         addedKeys.size() <= other.addedKeys.size() &&
         unswipeableLabels.size() <= other.unswipeableLabels.size() &&
         missingExtras.size() <= other.missingExtras.size();
}

std::vector<std::string> LayoutDifference::formatNotes(std::string_view app) const {
  std::vector<std::string> notes;
  if (maxLetterDisplacement > kPitchTolerance) {
    notes.push_back(fmt::format(
        "{} cannot place every key as it is here: \"{}\" moves furthest, by {:.1f} of a key.", app,
        displacedLetter, maxLetterDisplacement));
  }
  if (!unswipeableLabels.empty()) {
    notes.push_back(fmt::format("The keys for {} can be tapped in {}, but not swiped.",
                                quoteForMessage(unswipeableLabels), app));
  }
  addListNote(notes, fmt::format("{} moves or resizes these keys", app), displacedFunctionKeys);
  addListNote(notes, fmt::format("These keys are left out of the rows for {}", app), missingKeys);
  addListNote(notes, fmt::format("{} adds these keys to the rows", app), addedKeys);
  addListNote(notes, "These further letters do not stay on their key in an import of this file",
              missingExtras);
  return notes;
}

LayoutDifference compareLayouts(const Layout& expected, const Layout& actual) {
  LayoutDifference difference;
  std::vector<PositionedCell> expectedKeys = listCells(expected);
  std::erase_if(expectedKeys, [&](const PositionedCell& key) {
    const bool isExported = std::ranges::contains(kExportedActions, key.cell.binding.action);
    if (!isExported) difference.missingKeys.push_back(getKeyName(key));
    return !isExported;
  });
  const std::size_t uncroppedCount = expectedKeys.size();
  cropToLetterRows(expectedKeys);
  difference.hasUnverifiedKeys = expectedKeys.size() < uncroppedCount;

  std::vector<PositionedCell> unmatched = listCells(actual);
  for (const PositionedCell& key : expectedKeys) {
    const KeyBinding& binding = key.cell.binding;
    const auto computeCost = [&](const PositionedCell& other) {
      const bool differs =
          other.cell.binding.text != binding.text || other.cell.binding.action != binding.action;
      const Vec2 displacement = expected.toPitches(computeDisplacement(key.rect, other.rect));
      return std::pair(differs, std::max(displacement.x, displacement.y));
    };
    const auto match = std::ranges::min_element(unmatched, {}, computeCost);
    if (match == unmatched.end() || computeCost(*match).first) {
      difference.missingKeys.push_back(getKeyName(key));
      continue;
    }
    const float pitches = computeCost(*match).second;
    const Vec2 normalized = computeDisplacement(key.rect, match->rect);
    difference.maxNormalizedDisplacement =
        std::max({difference.maxNormalizedDisplacement, normalized.x, normalized.y});
    if (!key.cell.isLetter) {
      if (pitches > 2 * kPitchTolerance)
        difference.displacedFunctionKeys.push_back(getKeyName(key));
    } else if (pitches > difference.maxLetterDisplacement) {
      difference.maxLetterDisplacement = pitches;
      difference.displacedLetter = binding.text;
    }
    if (key.cell.isLetter && !match->cell.isLetter) difference.unswipeableLabels += binding.text;
    for (const std::string& extra : binding.extras) {
      if (!std::ranges::contains(match->cell.binding.extras, extra)) {
        difference.missingExtras.push_back(extra);
      }
    }
    unmatched.erase(match);
  }
  for (const PositionedCell& key : unmatched) difference.addedKeys.push_back(getKeyName(key));
  return difference;
}

}  // namespace anyswipe
