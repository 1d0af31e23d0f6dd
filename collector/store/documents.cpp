#include "collector/store/documents.h"

#include <fmt/format.h>

#include <algorithm>

#include "collector/design/study_design.h"
#include "collector/upload/json_with_points.h"
#include "core/base/error.h"
#include "core/corpus/prompts/prompt_set.h"

namespace anyswipe::collector {
namespace {

/// Each swipe is stored with its prompt, so an overlong prompt would be copied thousands of times.
DocumentMetadata validatePromptSet(std::string_view text) {
  constexpr std::size_t kMaxItemBytes = 4 * PromptSet::kMaxItemLength;
  const PromptSet set = readPromptSet(text);
  if (std::ranges::any_of(set.items,
                          [](const std::string& item) { return item.size() > kMaxItemBytes; })) {
    throw Error(fmt::format("a prompt is longer than the limit of {} characters",
                            PromptSet::kMaxItemLength));
  }
  return {set.isSentences ? "sentences" : "words", std::nullopt};
}

}  // namespace

DocumentMetadata validateDocument(std::string_view text) {
  const Json json = parseJsonWithPoints(text, "the document", 2 * PromptSet::kMaxItemCount).root;
  if (!json.is_object()) throw Error("the document must be a JSON object");
  if (json.value("kind", Json()) != "consent") return validatePromptSet(text);
  if (json.contains("version")) checkFormatVersion(json, "the consent", 1);
  if (!json.value("licence", Json()).is_string()) {
    throw Error("the consent's \"licence\" must be a string");
  }
  if (const Json design = json.value("design", Json()); !design.is_null()) {
    try {
      designFromJson(design);
    } catch (const Error& error) {
      throw Error(fmt::format("the consent's \"design\": {}", error.what()));
    }
  }
  const Json days = json.value("retention_days", Json());
  const bool isTrial = json.value("trial", Json()) == Json(true);
  if (days.is_null()) return {"consent", std::nullopt, isTrial};
  if (!days.is_number() || days <= 0) {
    throw Error("the consent's \"retention_days\" must be a number above 0, or null");
  }
  return {"consent", days.get<double>(), isTrial};
}

}  // namespace anyswipe::collector
