#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// One line of a swipe.futo.org corpus. A string field that is missing from the line is empty.
struct Row {
  /// The JSON type and numeric value of a field that kFieldRules lists, for validation.
  struct Field {
    enum class Type : std::uint8_t { kInteger, kNumber, kString, kBoolean, kOther };

    std::string name;
    Type type = Type::kOther;
    double number = 0;
  };

  /// Serialized JSON, so that output can repeat the ID with its original type.
  std::string id = "null";
  /// The only field that links the rows of one participant.
  std::string session;
  /// The prompt's token, with its case and any attached punctuation.
  std::string word;
  std::string sentence;
  std::optional<std::size_t> wordIndex;
  std::string language;
  std::string layout;
  std::vector<Point> points;
  /// The index in `points` of each stroke's first point. Only two-finger rows have several.
  std::vector<std::size_t> strokeStarts;
  bool hasTwoFingers = false;
  /// Whether any point lacks its timestamp or has a quoted number.
  bool hasNonstandardPoints = false;
  std::vector<Field> fields;
  /// The reason why the row cannot be decoded. Empty if the row is valid.
  std::string error;

  /// The part of `sentence` before the swiped word, or nullopt if there is no `wordIndex`.
  [[nodiscard]] std::optional<std::string_view> context() const;
};

/// Does not throw for an invalid row. It sets `Row::error` and fills the fields that it could
/// parse, so that the caller can report the error with the row's ID and continue.
Row parseRow(std::string_view line);
/// Like parseRow, but a two-finger row is invalid, because the decoder does not support it.
Row parseSingleFingerRow(std::string_view line);

}  // namespace anyswipe
