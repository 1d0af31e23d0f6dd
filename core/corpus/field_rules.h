// The schema of a swipe.futo.org row, except for its "data" field.
#pragma once

#include <array>
#include <string_view>

#include "core/corpus/row.h"

namespace anyswipe {

struct FieldRule {
  using Type = Row::Field::Type;

  std::string_view field;
  Type type;
  bool isRequired;
};

inline constexpr auto kFieldRules = std::to_array<FieldRule>({
    {"id", FieldRule::Type::kInteger, true},
    {"session", FieldRule::Type::kString, true},
    {"timestamp", FieldRule::Type::kInteger, true},
    {"word", FieldRule::Type::kString, true},
    {"canvas_width", FieldRule::Type::kNumber, true},
    {"canvas_height", FieldRule::Type::kNumber, true},
    {"orientation", FieldRule::Type::kString, true},
    {"sentence", FieldRule::Type::kString, true},
    {"word_idx", FieldRule::Type::kInteger, true},
    {"potentially_invalid_sentence", FieldRule::Type::kBoolean, false},
    {"language", FieldRule::Type::kString, false},
    {"dual_finger", FieldRule::Type::kInteger, false},
    {"layout", FieldRule::Type::kString, false},
    {"distance", FieldRule::Type::kNumber, false},
});

}  // namespace anyswipe
