#include "collector/study/study_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "collector/study/design_fields.h"
#include "collector/study/field_reader.h"
#include "collector/study/layout_field.h"
#include "core/text/plain_text.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kStudyFileVersion = 1;
constexpr std::int64_t kMaxCount = 1'000'000'000;

std::vector<Layout> readLayouts(const FieldReader& fields, const fs::path& directory) {
  std::vector<Layout> layouts;
  for (const Node& item : fields.getItems("layouts")) {
    Layout layout = loadLayoutField(item, directory);
    const std::string& name = layout.info().name;
    if (std::ranges::any_of(layouts,
                            [&](const Layout& other) { return other.info().name == name; })) {
      item.throwError(
          fmt::format("two layouts are named {}: rename or remove one", quoteForMessage(name)));
    }
    layouts.push_back(std::move(layout));
  }
  return layouts;
}

std::vector<PromptSource> readPrompts(const FieldReader& study, const fs::path& directory,
                                      const std::vector<std::string>& languages) {
  std::vector<PromptSource> prompts;
  for (const Node& item : study.getItems("prompts")) {
    const FieldReader fields(item, {"file", "language", "source", "licence"});
    const Node& language = fields.requireField("language", "pl");
    prompts.push_back({resolveFileField(fields.requireField("file", "prompts.txt"), directory),
                       parseLanguageCode(language),
                       fields.requireString("source", "Where the text is from"),
                       fields.requireString("licence", "CC0-1.0")});
    if (!languages.empty() && !std::ranges::contains(languages, prompts.back().language)) {
      language.throwError(fmt::format("{} is not among \"languages\": add it there",
                                      quoteForMessage(language.text)));
    }
  }
  return prompts;
}

std::int64_t requireInteger(const FieldReader& fields, std::string_view name,
                            std::string_view example, std::int64_t minValue,
                            std::int64_t maxValue) {
  return *fields.getInteger(fields.requireField(name, example).name, minValue, maxValue);
}

std::optional<std::int64_t> readRetention(const FieldReader& fields) {
  if (toAsciiLowerCase(fields.requireString("retention_days", "730")) == "unlimited")
    return std::nullopt;
  try {
    return fields.getInteger("retention_days", 1, 36'500);
  } catch (const Error& error) {
    throw Error(fmt::format(R"({}; for no expiry, write "unlimited")", error.what()));
  }
}

/// Runs before other checks, because a newer version may have fields that this one does not know.
void checkVersion(const Node& root) {
  if (root.getNumber("version").value_or(kStudyFileVersion) > kStudyFileVersion) {
    root.find("version")->throwError(
        fmt::format("this is a study file of version {}, and only {} can be read: upgrade Anyswipe",
                    root.getText("version"), kStudyFileVersion));
  }
}

StudySettings readSettings(const Node& root, const fs::path& directory) {
  checkVersion(root);
  const FieldReader fields(
      root, {"version",         "operator",       "contact",     "purpose",   "minimum_age",
             "licence",         "retention_days", "layouts",     "languages", "prompts",
             "starter_prompts", "lexicon_words",  "donor_words", "quota",     "goal",
             "storage_mb",      "texts",          "conditions",  "task",      "blocks",
             "phrases",         "practice",       "order"});
  requireInteger(fields, "version", "1", kStudyFileVersion, kStudyFileVersion);
  StudySettings study;
  study.operatorName = fields.requireString("operator", "Who collects the swipes");
  study.contact = fields.requireString("contact", "study@example.org");
  study.purpose = fields.requireString("purpose", "What the swipes are for");
  study.minimumAge = requireInteger(fields, "minimum_age", "18", 1, 120);
  study.license = fields.requireString("licence", "CC0-1.0");
  study.retentionDays = readRetention(fields);

  study.layouts = readLayouts(fields, directory);
  for (const Node& item : fields.getItems("languages")) {
    std::string languageCode = parseLanguageCode(item);
    if (!std::ranges::contains(study.languages, languageCode))
      study.languages.push_back(std::move(languageCode));
  }
  study.prompts = readPrompts(fields, directory, study.languages);
  if (study.languages.empty()) {
    for (const PromptSource& source : study.prompts) {
      if (std::ranges::contains(study.languages, source.language)) continue;
      study.languages.push_back(source.language);
    }
  }
  study.offersStarterPrompts = fields.getBoolean("starter_prompts").value_or(study.prompts.empty());
  study.offersLexiconWords = fields.getBoolean("lexicon_words").value_or(study.prompts.empty());
  study.allowsDonorWords = fields.getBoolean("donor_words").value_or(false);
  if (study.allowsDonorWords && !study.languages.empty()) {
    root.find("donor_words")
        ->throwError(
            R"("donor_words" cannot be combined with "languages" or "prompts": a donor's list may be in any language)");
  }

  study.quota = fields.getInteger("quota", 1, kMaxCount);
  study.goal = fields.getInteger("goal", 1, kMaxCount);
  study.storageMegabytes =
      fields.getInteger("storage_mb", 1, kMaxCount).value_or(study.storageMegabytes);
  if (!root.getText("texts").empty())
    study.textsFile = resolveFileField(*root.find("texts"), directory);
  readDesignFields(fields, directory, study);
  return study;
}

}  // namespace

StudySettings readStudyFile(const fs::path& file) {
  const Node root = readSettingsFile(file);
  return withFileContext(file, [&] { return readSettings(root, file.parent_path()); });
}

StudySettings makeTrialStudy() {
  StudySettings study;
  study.isTrial = true;
  study.allowsDonorWords = true;
  study.operatorName = "Whoever runs this copy of Anyswipe";
  study.contact = "the person who gave you this address";
  study.purpose = "Trying out the collector";
  study.minimumAge = 18;
  study.license = "CC0-1.0";
  return study;
}

}  // namespace anyswipe::collector
