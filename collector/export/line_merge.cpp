#include "collector/export/line_merge.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>
#include <vector>

#include "core/text/tokens.h"

namespace anyswipe::collector {
namespace {

using Lines = std::span<const std::string_view>;

/// Replaces the base's lines from `begin` up to `end`.
struct Hunk {
  std::size_t begin;
  std::size_t end;
  Lines lines;
};

struct LineMatch {
  std::size_t baseIndex;
  std::size_t changedIndex;
};

/// A longest common subsequence, by the Hunt-Szymanski algorithm.
std::vector<LineMatch> matchLines(Lines base, Lines changed) {
  std::map<std::string_view, std::vector<std::size_t>> baseIndices;
  for (std::size_t index = 0; index < base.size(); ++index)
    baseIndices[base[index]].push_back(index);

  struct Node {
    LineMatch match;
    std::ptrdiff_t previous;
  };
  std::vector<Node> nodes;
  // For each length, the node that ends a subsequence of that length earliest in `base`.
  std::vector<std::ptrdiff_t> tails;
  for (std::size_t changedIndex = 0; changedIndex < changed.size(); ++changedIndex) {
    for (const std::size_t baseIndex : baseIndices[changed[changedIndex]] | std::views::reverse) {
      const auto tail = std::ranges::lower_bound(
          tails, baseIndex, {}, [&](std::ptrdiff_t node) { return nodes[node].match.baseIndex; });
      if (tail != tails.end() && nodes[*tail].match.baseIndex == baseIndex) continue;
      nodes.push_back({{baseIndex, changedIndex}, tail == tails.begin() ? -1 : *std::prev(tail)});
      (tail == tails.end() ? tails.emplace_back() : *tail) = std::ssize(nodes) - 1;
    }
  }
  std::vector<LineMatch> matches;
  for (auto node = tails.empty() ? -1 : tails.back(); node >= 0; node = nodes[node].previous) {
    matches.push_back(nodes[node].match);
  }
  std::ranges::reverse(matches);
  return matches;
}

std::vector<Hunk> diffLines(Lines base, Lines changed) {
  std::vector<LineMatch> matches = matchLines(base, changed);
  matches.push_back({base.size(), changed.size()});
  std::vector<Hunk> hunks;
  LineMatch next{0, 0};
  for (const auto& [baseIndex, changedIndex] : matches) {
    const Lines lines = changed.subspan(next.changedIndex, changedIndex - next.changedIndex);
    if (baseIndex - next.baseIndex == lines.size()) {
      // Line for line, so that a conflict on one of them does not spread to its neighbors.
      for (std::size_t i = 0; i < lines.size(); ++i) {
        hunks.push_back({next.baseIndex + i, next.baseIndex + i + 1, lines.subspan(i, 1)});
      }
    } else {
      hunks.push_back({next.baseIndex, baseIndex, lines});
    }
    next = {baseIndex + 1, changedIndex + 1};
  }
  return hunks;
}

}  // namespace

MergeResult mergeLines(std::string_view base, std::string_view edited, std::string_view generated) {
  if (generated == base) return {std::string(edited)};
  const std::vector<std::string_view> baseLines = splitLines(base);
  const std::vector<std::string_view> editedLines = splitLines(edited);
  const std::vector<std::string_view> generatedLines = splitLines(generated);

  MergeResult result;
  const std::vector<Hunk> edits = diffLines(baseLines, editedLines);
  std::vector<Hunk> hunks;
  for (const Hunk& update : diffLines(baseLines, generatedLines)) {
    const auto isSame = [&](const Hunk& edit) {
      return edit.begin == update.begin && edit.end == update.end &&
             std::ranges::equal(edit.lines, update.lines);
    };
    const auto overlaps = [&](const Hunk& edit) {
      return edit.begin < update.end && update.begin < edit.end;
    };
    if (std::ranges::any_of(edits, isSame)) continue;
    if (std::ranges::any_of(edits, overlaps)) {
      result.hasConflict = true;
    } else {
      hunks.push_back(update);
    }
  }
  // Of two insertions at one position the generated one comes first, as it continues a table.
  hunks.append_range(edits);
  hunks.push_back({baseLines.size(), baseLines.size(), {}});
  std::ranges::stable_sort(hunks, {},
                           [](const Hunk& hunk) { return std::pair(hunk.begin, hunk.end); });

  const std::string_view lineEnding = edited.contains("\r\n") ? "\r\n" : "\n";
  const auto appendLines = [&](Lines lines) {
    for (const std::string_view line : lines) result.text.append(line).append(lineEnding);
  };
  std::size_t position = 0;
  for (const Hunk& hunk : hunks) {
    appendLines(Lines(baseLines).subspan(position, hunk.begin - position));
    appendLines(hunk.lines);
    position = hunk.end;
  }
  return result;
}

}  // namespace anyswipe::collector
