#include "collector/study/design_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "collector/base/key_geometry.h"
#include "collector/study/layout_field.h"
#include "core/layout/layout_json.h"
#include "core/text/plain_text.h"

namespace anyswipe::collector {
namespace {

/// Returns whether the field is `alternative`. It may also be `defaultValue`, or absent.
bool readAlternative(const FieldReader& fields, std::string_view name,
                     std::string_view defaultValue, std::string_view alternative) {
  const Node* field = fields.findField(name);
  if (field == nullptr) return false;
  const std::string value = toAsciiLowerCase(fields.requireString(name, defaultValue));
  if (value != defaultValue && value != alternative) {
    field->throwError(fmt::format("\"{}\" must be {} or {}, but is {}", name, defaultValue,
                                  alternative, quoteForMessage(value)));
  }
  return value == alternative;
}

std::string readConditionLanguage(const Node& item, const std::vector<std::string>& languages) {
  const Node* field = item.find("language");
  if (field == nullptr) {
    if (languages.size() == 1) return languages.front();
    item.throwError(
        R"(the condition has no language: add one as in "language: en", or give the study )"
        R"(exactly one in "languages")");
  }
  std::string language = parseLanguageCode(*field);
  if (!languages.empty() && !std::ranges::contains(languages, language)) {
    field->throwError(fmt::format(R"({} is not among the languages of "languages" or "prompts")",
                                  quoteForMessage(field->text)));
  }
  return language;
}

/// `item` is a map, or a scalar that stands for its "layout".
std::pair<Condition, Layout> readCondition(const Node& item, const std::filesystem::path& directory,
                                           const std::vector<std::string>& languages) {
  Condition condition;
  const Node* layoutField = &item;
  if (!item.isScalar()) {
    const FieldReader fields(item, {"layout", "name", "language", "board_width", "board_height"});
    layoutField = &fields.requireField("layout", "qwerty");
    if (fields.findField("name") != nullptr) condition.name = fields.requireString("name", "Small");
    condition.boardWidth =
        fields.getInteger("board_width", Condition::kMinBoardWidth, Condition::kMaxBoardWidth);
    condition.boardHeight =
        fields.getInteger("board_height", Condition::kMinBoardHeight, Condition::kMaxBoardHeight);
  }
  Layout layout = loadLayoutField(*layoutField, directory, condition.name);
  condition.layoutName = layout.info().name;
  if (condition.name.empty()) condition.name = condition.layoutName;
  for (const std::string* name : {&condition.name, &condition.layoutName}) {
    if (isValidConditionName(*name)) continue;
    item.throwError(fmt::format("the name {} must be one line of at most {} characters",
                                quoteForMessage(*name), Condition::kMaxNameLength));
  }
  condition.geometryHash = hashKeyGeometry(layout);
  condition.frameHash = hashFrame(layout);
  condition.language = readConditionLanguage(item, languages);
  return {std::move(condition), std::move(layout)};
}

void checkFieldCombination(const FieldReader& fields, const StudySettings& study,
                           bool hasConditions) {
  const auto rejectField = [&](std::string_view name, std::string_view cause) {
    const Node* field = fields.findField(name);
    if (field != nullptr) field->throwError(fmt::format("\"{}\" {}", name, cause));
  };
  if (!hasConditions) {
    constexpr std::string_view kCause =
        R"(requires "conditions": add them as in "conditions: [qwerty, dvorak]")";
    for (const char* name : {"blocks", "phrases", "practice", "order"}) rejectField(name, kCause);
    if (readAlternative(fields, "task", "donation", "transcription")) rejectField("task", kCause);
    return;
  }
  rejectField("layouts", R"(cannot be combined with "conditions", which name the layouts)");
  rejectField("quota",
              R"(cannot be combined with "conditions": "blocks" and "phrases" set the length)");
  if (study.allowsDonorWords) {
    rejectField("donor_words",
                R"(cannot be combined with "conditions": all participants get the same phrases)");
  }
}

}  // namespace

void readDesignFields(const FieldReader& fields, const std::filesystem::path& directory,
                      StudySettings& study) {
  const std::span<const Node> items = fields.getItems("conditions");
  checkFieldCombination(fields, study, !items.empty());
  if (items.empty()) return;
  if (items.size() > StudyDesign::kMaxConditionCount) {
    items[StudyDesign::kMaxConditionCount].throwError(
        fmt::format("a study has at most {} conditions", StudyDesign::kMaxConditionCount));
  }

  StudyDesign design;
  const auto readCount = [&](std::string_view name, std::int64_t minValue, std::size_t& count) {
    count = fields.getInteger(name, minValue, StudyDesign::kMaxRepetitionCount).value_or(count);
  };
  readCount("blocks", 1, design.blockCount);
  readCount("phrases", 1, design.phraseCount);
  readCount("practice", 0, design.practiceCount);
  design.isTranscription = readAlternative(fields, "task", "donation", "transcription");
  design.isCounterbalanced = !readAlternative(fields, "order", "balanced", "fixed");

  std::vector<std::string> usedLanguages;
  for (const Node& item : items) {
    auto [condition, layout] = readCondition(item, directory, study.languages);
    if (std::ranges::contains(design.conditions, condition.name, &Condition::name)) {
      item.throwError(fmt::format(R"(two conditions are named {}: give each its own "name")",
                                  quoteForMessage(condition.name)));
    }
    const auto equalLayout =
        std::ranges::find(study.layouts, writeLayoutJson(layout), writeLayoutJson);
    study.conditionLayoutIndices.push_back(equalLayout - study.layouts.begin());
    if (equalLayout == study.layouts.end()) study.layouts.push_back(std::move(layout));
    if (!std::ranges::contains(usedLanguages, condition.language)) {
      usedLanguages.push_back(condition.language);
    }
    design.conditions.push_back(std::move(condition));
  }
  for (const std::string& language : study.languages) {
    if (std::ranges::contains(usedLanguages, language)) continue;
    items.front().throwError(fmt::format(
        R"(no condition has the language "{}": add one, or remove it from "languages" and "prompts")",
        language));
  }
  study.languages = std::move(usedLanguages);
  study.design = std::move(design);
}

}  // namespace anyswipe::collector
