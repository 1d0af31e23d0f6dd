#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/evaluation/report.h"
#include "core/corpus/evaluation/frequent_items.h"
#include "core/simulation/random.h"

namespace anyswipe::cli {

enum class MissCause { kOutranked, kNotCandidate, kOutOfLexicon };

/// What the page shows of one miss. Its strings are abbreviated, so its size is bounded.
struct DrawnMiss {
  /// Its index among the decoded misses of all files.
  std::size_t index = 0;
  std::string file;
  std::size_t line = 0;
  std::string id;
  std::string session;
  std::string layoutName;
  std::string intendedWord;
  std::string decodedWord;
  /// The two words in lowercase, without surrounding punctuation.
  std::string intendedToken;
  std::string decodedToken;
  MissCause cause = MissCause::kOutranked;
  /// One-based. Set if `cause` is kOutranked.
  std::size_t targetRank = 0;
  /// By baseline index.
  std::vector<BaselineOutcome> baselines;
  std::shared_ptr<const Layout> layout;
  /// In key pitches.
  std::vector<Vec2> swipe;
};

/// A row of an accuracy chart.
struct GroupSummary {
  std::string name;
  Estimate top1;
  std::size_t swipeCount = 0;
  std::size_t undecodableCount = 0;
};

/// Top-1 accuracy for each value of a field.
struct Breakdown {
  /// Rows with any further value are left out.
  static constexpr std::size_t kMaxGroupCount = 10'000;

  struct Group {
    ClusteredMean top1;
    std::size_t undecodableCount = 0;
  };

  std::map<std::string, Group> groups;
  bool isTruncated = false;

  void add(std::string_view name, const ScoredRow& row);
};

/// Accumulates what the page shows, for all files together. Its size grows with the number of
/// participants, which the intervals need, but not with the number of rows.
struct PageData {
  using Confusions = FrequentItems<std::shared_ptr<const DrawnMiss>>;

  static constexpr std::size_t kMaxSampledMissCount = 200;
  static constexpr std::size_t kMaxTrackedConfusionCount = 20'000;

  Scores scores;
  std::size_t unlabeledCount = 0;
  std::size_t addedTargetCount = 0;
  Breakdown byLayout;
  Breakdown byLanguage;
  std::vector<GroupSummary> files;
  /// The location and the error of the first undecodable row.
  std::string firstRowError;
  /// Undecodable rows are not counted or drawn.
  std::size_t decodedMissCount = 0;
  std::map<MissCause, std::size_t> missCountsByCause;
  /// A uniform sample, in no particular order.
  std::vector<std::shared_ptr<const DrawnMiss>> sampledMisses;
  Confusions confusions{kMaxTrackedConfusionCount};

  explicit PageData(std::size_t baselineCount) : scores(baselineCount) {}

  void addRow(const ScoredRow& row);
  /// Adds the totals of a file whose rows were passed to addRow().
  void addFile(Report report);

 private:
  /// The seed is fixed, so that the same input gives the same page.
  Random random_{1};
};

}  // namespace anyswipe::cli
