// The results of the store's read queries.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "collector/design/study_design.h"
#include "core/decoder/gesture/swipe.h"

namespace anyswipe::collector {

enum class SessionFilter { kAll, kFlagged, kExcluded };
enum class ReviewStatus { kExclude, kInclude, kClear };

struct SessionRecord {
  std::int64_t rowId = 0;
  /// The random id that is published in exports.
  std::string publicId;
  /// The id that the donation page chose.
  std::string key;
  std::int64_t donorRowId = 0;
  std::string consentVersion;
  std::string language;
  std::string layoutJson;
  std::string geometryHash;
  /// nullopt for a custom layout.
  std::optional<std::string> layoutName;
  std::string pointer;
  std::string screen;
  std::int64_t samplingHz = 0;
  std::int64_t boardWidth = 0;
  std::int64_t boardHeight = 0;
  std::string boardPosition;
  std::string answersJson;
  /// By the server's clock, rounded down to the hour.
  std::int64_t startedAtMs = 0;
  /// The offset that exports add to each timestamp.
  std::int64_t clockShiftMs = 0;
  std::int64_t swipeCount = 0;
  std::optional<double> meanDistance;
  /// "replayed" or "impossible".
  std::optional<std::string> flag;
  ReviewStatus reviewStatus = ReviewStatus::kClear;
  bool isExcludedAsTrial = false;
  bool isDonorExcluded = false;
  /// The combined effect of the previous three. nullopt if none applies, so that `flag` decides.
  std::optional<bool> isExcluded;
  /// Set only in a study with conditions, where `conditionIndex` refers to the consent's design.
  std::optional<std::string> participantId;
  std::size_t conditionIndex = 0;
};

struct SessionListEntry {
  SessionRecord session;
  std::int64_t donorSessionCount = 0;
};

struct SwipeRecord {
  std::int64_t rowId = 0;
  std::string key;
  std::string promptSetVersion;
  std::int64_t itemIndex = 0;
  std::string sentence;
  std::string word;
  std::int64_t wordIndex = 0;
  std::int64_t timestampMs = 0;
  std::string orientation;
  double distance = 0;
  std::vector<Point> points;
  std::optional<TrialSlot> slot;
};

/// One phrase of a study with conditions.
struct TrialRecord {
  /// Empty in a donation task, whose trials are derived from its swipes.
  std::string key;
  TrialSlot slot;
  std::string presentedText;
  /// As in DonatedTrial::eventsJson.
  Json events;
  /// False for a donated phrase whose last word has no swipe.
  bool isFinished = true;
};

struct ParticipantRecord {
  struct Session {
    std::int64_t rowId = 0;
    std::size_t conditionIndex = 0;
    bool isFlagged = false;
    bool isExcluded = false;
    std::vector<TrialRecord> trials;
  };

  /// The random id that is published in results and exports.
  std::string publicId;
  std::size_t orderIndex = 0;
  /// Identifies the consent that `design` is from. A newer consent has a higher row id.
  std::int64_t consentRowId = 0;
  std::shared_ptr<const StudyDesign> design;
  std::vector<Session> sessions;
};

/// Counts only the sessions that are neither flagged nor excluded.
struct Progress {
  struct Group {
    std::string language;
    /// nullopt for the group of all custom layouts.
    std::optional<std::string> layoutName;
    std::int64_t swipeCount = 0;
    std::int64_t donorCount = 0;

    bool operator==(const Group&) const = default;
  };

  std::int64_t swipeCount = 0;
  std::int64_t donorCount = 0;
  /// In descending order of swipe count.
  std::vector<Group> groups;
};

/// The nonzero swipe counts of a prompt set's items, by item index.
using Coverage = std::map<std::int64_t, std::int64_t>;

}  // namespace anyswipe::collector
