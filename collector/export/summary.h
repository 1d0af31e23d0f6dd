#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace anyswipe::collector {

struct Split {
  /// The split's name on Hugging Face.
  std::string_view name;
  std::string_view file;
};
inline constexpr std::array<Split, 3> kSplits{
    {{"train", "train.jsonl"}, {"validation", "dev.jsonl"}, {"test", "test.jsonl"}}};

inline constexpr const char* kTrialsFile = "metadata/trials.jsonl";

/// Statistics of an export.
struct ExportSummary {
  struct Source {
    std::string language;
    std::string source;
    std::string license;
    auto operator<=>(const Source&) const = default;
  };

  /// In the order of kSplits.
  std::array<std::size_t, kSplits.size()> rowCounts{};
  std::size_t sessionCount = 0;
  std::size_t donorCount = 0;
  /// Flagged sessions that were exported.
  std::size_t flaggedSessionCount = 0;
  /// Flagged or excluded sessions that were not exported.
  std::size_t omittedSessionCount = 0;
  /// Withdrawn or expired sessions.
  std::size_t erasedSessionCount = 0;
  /// Trial sessions omitted from a real study's export. `omittedSessionCount` does not include
  /// them.
  std::size_t trialSessionCount = 0;
  /// Whether any exported session is from a study with conditions.
  bool hasLinkedSessions = false;
  /// Whether the operator's edits to the dataset card overlap lines that this export changed.
  bool hasCardConflict = false;
  /// Row counts by language and layout.
  std::map<std::pair<std::string, std::string>, std::size_t> groupRowCounts;
  /// Consent documents by version.
  std::map<std::string, Json> consents;
  std::set<Source> sources;

  [[nodiscard]] std::size_t getTotalRowCount() const {
    return rowCounts[0] + rowCounts[1] + rowCounts[2];
  }
};

inline bool isTrialConsent(const Json& consent) {
  return consent.value("trial", Json()) == Json(true);
}

}  // namespace anyswipe::collector
