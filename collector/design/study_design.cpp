#include "collector/design/study_design.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "collector/base/crypto.h"
#include "collector/base/json_fields.h"
#include "collector/base/nullable_json.h"
#include "core/base/error.h"
#include "core/text/letters.h"

namespace anyswipe::collector {
namespace {

std::string requireName(const Json& condition, const char* field) {
  const Json& name = getField(condition, field);
  if (!name.is_string() || !isValidConditionName(name.get<std::string>())) {
    throw Error(fmt::format("\"{}\" must be one line of 1 to {} characters", field,
                            Condition::kMaxNameLength));
  }
  return name;
}

std::optional<std::int64_t> getBoardSize(const Json& condition, const char* field,
                                         std::int64_t maxSize) {
  const Json& size = getField(condition, field);
  if (size.is_null()) return std::nullopt;
  return requireIndex(size, maxSize + 1, field);
}

}  // namespace

bool isValidConditionName(std::string_view name) {
  const std::u32string characters = toCodePoints(name);
  return !characters.empty() && characters.size() <= Condition::kMaxNameLength &&
         std::ranges::none_of(characters,
                              [](char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); });
}

std::vector<ConditionOrder> StudyDesign::listOrders() const {
  const std::size_t count = conditions.size();
  ConditionOrder order(count);
  std::iota(order.begin(), order.end(), 0);
  if (!isCounterbalanced || count == 1) return {order};

  std::vector<ConditionOrder> orders;
  for (std::size_t row = 0; row < count; ++row) {
    // The first row is 0, 1, n - 1, 2, n - 2, …, and each other row adds 1 modulo n.
    for (std::size_t i = 0; i < count; ++i) {
      order[i] = (row + (i % 2 == 1 ? (i + 1) / 2 : count - i / 2)) % count;
    }
    orders.push_back(order);
  }
  // An odd square balances the successors only together with its mirror image.
  for (std::size_t row = 0; count % 2 == 1 && row < count; ++row) {
    order.assign(orders[row].rbegin(), orders[row].rend());
    orders.push_back(order);
  }
  return orders;
}

std::string StudyDesign::computeId() const {
  std::string text = fmt::format("{} {} {} {} {}\n", getTaskName(), blockCount, phraseCount,
                                 practiceCount, isCounterbalanced);
  for (const Condition& condition : conditions) {
    text += fmt::format("{} {} {} {}\n", condition.geometryHash, condition.language,
                        condition.boardWidth.value_or(0), condition.boardHeight.value_or(0));
    if (condition.frameHash) text += *condition.frameHash + '\n';
  }
  return sha256Hex(text);
}

Json designToJson(const StudyDesign& design) {
  Json conditions = Json::array();
  for (const Condition& condition : design.conditions) {
    conditions.push_back({{"name", condition.name},
                          {"layout", condition.layoutName},
                          {"board", condition.geometryHash},
                          {"language", condition.language},
                          {"board_width", toNullableJson(condition.boardWidth)},
                          {"board_height", toNullableJson(condition.boardHeight)}});
    if (condition.frameHash) conditions.back()["frame"] = *condition.frameHash;
  }
  return {{"task", design.getTaskName()},
          {"conditions", std::move(conditions)},
          {"blocks", design.blockCount},
          {"phrases", design.phraseCount},
          {"practice", design.practiceCount},
          {"order", design.isCounterbalanced ? "balanced" : "fixed"}};
}

StudyDesign designFromJson(const Json& json) {
  const auto readCount = [&](const char* field) {
    return requireIndex(getField(json, field), StudyDesign::kMaxRepetitionCount + 1, field);
  };
  StudyDesign design{
      .isTranscription = requireChoice(json, "task", "donation transcription") == "transcription",
      .conditions = {},
      .blockCount = readCount("blocks"),
      .phraseCount = readCount("phrases"),
      .practiceCount = readCount("practice"),
      .isCounterbalanced = requireChoice(json, "order", "balanced fixed") == "balanced"};
  const Json& conditions = getField(json, "conditions");
  if (!conditions.is_array() || conditions.empty() ||
      conditions.size() > StudyDesign::kMaxConditionCount) {
    throw Error(fmt::format("\"conditions\" must be an array of 1 to {} conditions",
                            StudyDesign::kMaxConditionCount));
  }
  for (const Json& condition : conditions) {
    design.conditions.push_back(
        {.name = requireName(condition, "name"),
         .layoutName = requireName(condition, "layout"),
         .geometryHash = requireIdentifier(condition, "board", 64, 64),
         .language = requireIdentifier(condition, "language", 2, 35),
         .boardWidth = getBoardSize(condition, "board_width", Condition::kMaxBoardWidth),
         .boardHeight = getBoardSize(condition, "board_height", Condition::kMaxBoardHeight)});
    if (condition.contains("frame")) {
      design.conditions.back().frameHash = requireIdentifier(condition, "frame", 64, 64);
    }
  }
  return design;
}

}  // namespace anyswipe::collector
