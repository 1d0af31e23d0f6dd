#include "cli/evaluation/page/page_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/evaluation/abbreviate.h"
#include "core/decoder/gesture/resample.h"
#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

constexpr std::size_t kMaxDrawnPointCount = 128;
constexpr std::size_t kMaxRowErrorLength = 500;

std::vector<Vec2> simplifySwipe(std::span<const Point> points, const Layout& layout) {
  Stroke stroke = toStroke(points, layout);
  if (stroke.size() > kMaxDrawnPointCount) {
    Stroke resampled(kMaxDrawnPointCount);
    resampleStroke(stroke, kByLength, resampled);
    stroke = std::move(resampled);
  }
  std::vector<Vec2> positions(stroke.size());
  std::ranges::transform(stroke, positions.begin(), &Sample::position);
  return positions;
}

/// `scored` must have a candidate, which implies a valid swipe and valid resources.
DrawnMiss makeDrawnMiss(const ScoredRow& scored, std::size_t index) {
  const auto& [row, line, resources, words] = scored.decoded;
  const std::string& decodedWord = words.front().candidates.front().word;
  const auto toToken = [&](std::string_view word) {
    return abbreviate(toUtf8(
        normalizeToken(word, nativeUnicode(), resources.lexicons.front()->metadata().language)));
  };
  DrawnMiss miss{.index = index,
                 .file = abbreviate(scored.file),
                 .line = line,
                 .id = abbreviate(row.id),
                 .session = abbreviate(row.session),
                 .layoutName = abbreviate(scored.layoutName),
                 .intendedWord = abbreviate(row.word),
                 .decodedWord = decodedWord,
                 .intendedToken = toToken(row.word),
                 .decodedToken = toToken(decodedWord),
                 .cause = scored.targetIndex   ? MissCause::kOutranked
                          : scored.isInLexicon ? MissCause::kNotCandidate
                                               : MissCause::kOutOfLexicon,
                 .targetRank = scored.targetIndex.value_or(0) + 1,
                 .baselines = {},
                 .layout = resources.layout,
                 .swipe = simplifySwipe(row.points, *resources.layout)};
  for (const auto& [topWord, targetIndex] : scored.baselines)
    miss.baselines.push_back({abbreviate(topWord), targetIndex});
  return miss;
}

}  // namespace

void Breakdown::add(std::string_view name, const ScoredRow& row) {
  std::string key = abbreviate(name);
  if (groups.size() == kMaxGroupCount && !groups.contains(key)) {
    isTruncated = true;
    return;
  }
  Group& group = groups[std::move(key)];
  group.top1.add(row.decoded.row.session, row.isCorrect() ? 1 : 0);
  if (row.isUndecodable()) ++group.undecodableCount;
}

void PageData::addRow(const ScoredRow& row) {
  byLayout.add(row.layoutName, row);
  byLanguage.add(row.language, row);
  if (row.isUndecodable() && firstRowError.empty()) {
    firstRowError = fmt::format("{}, line {}: {}", abbreviate(row.file), row.decoded.line,
                                abbreviate(row.decoded.row.error, kMaxRowErrorLength));
  }
  if (row.isCorrect() || row.isUndecodable()) return;

  const auto miss = std::make_shared<const DrawnMiss>(makeDrawnMiss(row, decodedMissCount++));
  ++missCountsByCause[miss->cause];
  confusions.add(miss->intendedToken + '\0' + miss->decodedToken, miss);
  // Reservoir sampling.
  if (sampledMisses.size() < kMaxSampledMissCount) {
    sampledMisses.push_back(miss);
  } else if (const std::size_t index = random_.uniformIndex(decodedMissCount);
             index < kMaxSampledMissCount) {
    sampledMisses[index] = miss;
  }
}

void PageData::addFile(Report report) {
  const ClusteredMean& top1 = report.scores.accuracy.top1;
  if (top1.swipeCount() > 0) {
    files.push_back({abbreviate(report.file), top1.estimateProportion(), top1.swipeCount(),
                     report.scores.undecodableCount});
  }
  scores.merge(std::move(report.scores));
  unlabeledCount += report.unlabeledCount;
  addedTargetCount += report.addedTargetCount;
}

}  // namespace anyswipe::cli
