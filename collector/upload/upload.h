// Validation of the body of POST api/swipes. docs/reference/collector-api.md describes its fields.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "collector/design/study_design.h"
#include "collector/upload/json_with_points.h"
#include "core/corpus/prompts/prompt_set.h"
#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// The year 2286, in epoch milliseconds.
inline constexpr double kMaxTimestampMs = 1e13;

/// A session's part in a study with conditions.
struct SessionCondition {
  std::shared_ptr<const collector::StudyDesign> design;
  std::size_t conditionIndex = 0;
  /// The order that the page follows, as an index into StudyDesign::listOrders().
  std::size_t orderIndex = 0;
};

/// Values are already rounded, and the keys' letters are the only text that the donor supplied.
struct DonatedSession {
  std::string key;
  /// The version of a consent document, which must be in the store.
  std::string consentVersion;
  std::string language;
  /// Without name, title, credit or language, so that equal keys serialize to equal JSON.
  Layout layout;
  std::string pointer;
  std::string screen;
  int samplingHz = 0;
  int boardWidth = 0;
  int boardHeight = 0;
  std::string boardPosition;
  std::map<std::string, std::string> answers;
  std::optional<SessionCondition> study = {};
};

struct DonatedSwipe {
  std::string key;
  std::string promptSetVersion;
  /// The index of the prompt set's item that contains the word.
  std::size_t itemIndex = 0;
  std::string sentence;
  std::string word;
  std::size_t wordIndex = 0;
  /// In epoch milliseconds by the donor's clock, as are the points' times.
  std::int64_t timestampMs = 0;
  std::string orientation;
  std::vector<Point> points;
  double distance = 0;
  /// Whether the speed or the timestamps are physically impossible.
  bool isImpossible = false;
  /// Equal for a replay of the path at any time or speed. nullopt for a path so short that two
  /// people could produce it independently.
  std::optional<std::int64_t> fingerprint;
  /// Set only in a study with conditions.
  std::optional<collector::TrialSlot> slot = {};
};

/// One phrase of a transcription task.
struct DonatedTrial {
  std::string key;
  collector::TrialSlot slot;
  std::string promptSetVersion;
  std::string presentedText;
  /// The time of the last event, or nullopt for a skipped phrase.
  std::optional<std::int64_t> timestampMs = {};
  /// The input log. A swipe's event has the key of one of `swipes` as "swipe", or else its points
  /// as "data", or else the reason why they are invalid as "data_error". The first
  /// event may have "restarts", the number of abandoned attempts before it.
  std::string eventsJson = {};
  std::vector<DonatedSwipe> swipes = {};
};

/// Also describes a rejected trial.
struct RejectedSwipe {
  /// Empty if the swipe has no valid key.
  std::string key;
  std::string errorCode;
  std::string message;
};

struct Upload {
  DonatedSession session;
  std::vector<DonatedSwipe> swipes;
  std::vector<RejectedSwipe> rejectedSwipes;
  std::vector<DonatedTrial> trials = {};
};

/// Returns the prompt set with `version`, or null if it is unknown.
using FindPromptSet = std::function<std::shared_ptr<const PromptSet>(const std::string& version)>;
/// Returns the design of the consent with `version`, or null if it has none or is unknown.
using FindDesign =
    std::function<std::shared_ptr<const collector::StudyDesign>(const std::string& version)>;

/// `body` and `pointLists` come from one call of parseJsonWithPoints. Throws an Error if the body
/// or its session is invalid. An invalid swipe or trial is rejected individually.
Upload readUpload(const Json& body, std::span<const PointList> pointLists,
                  const FindPromptSet& findSet, const Unicode& unicode,
                  const FindDesign& findDesign = {});

/// Whether a session is flagged, given its count of impossible, or of replayed, swipes. One or two
/// can be caused by a browser bug.
inline bool isSuspect(std::size_t suspectCount, std::size_t swipeCount) {
  if (suspectCount == swipeCount) return swipeCount > 0;
  return suspectCount >= 3 && 5 * suspectCount >= swipeCount;
}

}  // namespace anyswipe
