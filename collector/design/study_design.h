// The experimental design of a study with conditions, as its consent document states it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"

namespace anyswipe::collector {

struct Condition {
  static constexpr std::size_t kMaxNameLength = 64;
  /// In CSS pixels.
  static constexpr std::int64_t kMinBoardWidth = 100;
  static constexpr std::int64_t kMaxBoardWidth = 2000;
  static constexpr std::int64_t kMinBoardHeight = 50;
  static constexpr std::int64_t kMaxBoardHeight = 1000;

  std::string name;
  std::string layoutName;
  /// The hashKeyGeometry of the layout.
  std::string geometryHash;
  std::string language;
  /// nullopt for the page's default.
  std::optional<std::int64_t> boardWidth;
  std::optional<std::int64_t> boardHeight;
  /// The hashFrame of the layout.
  std::optional<std::string> frameHash = {};
};

/// Whether `name` has 1 to Condition::kMaxNameLength characters, and no control character.
bool isValidConditionName(std::string_view name);

/// Indices of conditions, in the sequence in which a participant does them.
using ConditionOrder = std::vector<std::size_t>;

struct StudyDesign {
  static constexpr std::size_t kMaxConditionCount = 8;
  /// The limit of each of `blockCount`, `phraseCount` and `practiceCount`.
  static constexpr std::size_t kMaxRepetitionCount = 50;

  /// If false, participants swipe prompted words without a decoder.
  bool isTranscription = false;
  std::vector<Condition> conditions;
  /// Per condition, excluding practice.
  std::size_t blockCount = 2;
  /// Per block.
  std::size_t phraseCount = 5;
  /// The number of phrases in block 0.
  std::size_t practiceCount = 1;
  /// If false, there is one order: that of `conditions`.
  bool isCounterbalanced = true;

  [[nodiscard]] const char* getTaskName() const {
    return isTranscription ? "transcription" : "donation";
  }
  /// Returns the rows of a balanced Latin square (Williams, 1949). Over all rows, each condition is
  /// equally often at each position, and equally often directly after each other condition.
  [[nodiscard]] std::vector<ConditionOrder> listOrders() const;
  /// Returns a hash of everything but the names, so that renaming a condition keeps its
  /// participants. Stored participants refer to it, so it must not change.
  [[nodiscard]] std::string computeId() const;
};

/// The position of a phrase within a condition. Block 0 is practice.
struct TrialSlot {
  std::size_t blockIndex = 0;
  std::size_t trialIndex = 0;

  auto operator<=>(const TrialSlot&) const = default;
};

Json designToJson(const StudyDesign& design);
/// Throws an Error that names the invalid field.
StudyDesign designFromJson(const Json& json);

}  // namespace anyswipe::collector
