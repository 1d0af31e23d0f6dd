#include "collector/study/texts.h"

#include <fmt/format.h>

#include <algorithm>

#include "collector/study/field_reader.h"
#include "core/text/plain_text.h"
#include "native/assets.h"

namespace anyswipe::collector {
namespace {

constexpr AssetDirectory kTexts{"file of texts", "texts", ".json"};
constexpr std::size_t kMaxListedNameCount = 8;

std::string formatNameList(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), kMaxListedNameCount); ++i) {
    text += (i > 0 ? ", " : "") + names[i];
  }
  if (names.size() > kMaxListedNameCount)
    text += fmt::format(" and {} more", names.size() - kMaxListedNameCount);
  return text;
}

/// A translation without its {contact} or {receipt} would omit information that the donor needs.
void checkPlaceholders(const Node& translated, std::string_view english) {
  for (std::size_t start = english.find('{'); start != std::string_view::npos;
       start = english.find('{', start + 1)) {
    const std::string_view placeholder =
        english.substr(start, english.find('}', start) + 1 - start);
    if (translated.text.contains(placeholder)) continue;
    translated.throwError(fmt::format("{} must contain the placeholder {}",
                                      quoteForMessage(translated.name), placeholder));
  }
}

/// Browsers silently ignore an invalid "lang" or "dir".
void checkLanguageAndDirection(const Node& root) {
  if (!root.getText("lang").empty()) parseLanguageCode(*root.find("lang"));
  const std::string direction = toAsciiLowerCase(root.getText("dir"));
  if (direction.empty() || direction == "ltr" || direction == "rtl" || direction == "auto") return;
  root.find("dir")->throwError(
      fmt::format(R"("dir" must be ltr or rtl, but is {})", quoteForMessage(direction)));
}

}  // namespace

std::map<std::string, std::string> loadDonorTexts(const StudySettings& study,
                                                  std::vector<std::string>& warnings) {
  // The texts are in the consent's hash, so those of a feature that the study lacks are omitted.
  const auto isUsed = [&](const std::string& name) {
    if (name.starts_with("word_list_")) return study.allowsDonorWords;
    if (name.starts_with("study_")) return study.design.has_value();
    return !name.starts_with("transcription_") || (study.design && study.design->isTranscription);
  };
  std::map<std::string, std::string> texts;
  for (const Node& field : readSettingsFile(kTexts.get("en")).children) {
    if (isUsed(field.name)) texts[field.name] = field.text;
  }
  const std::filesystem::path& translation = study.textsFile;
  if (translation.empty()) return texts;

  const Node root = readSettingsFile(translation);
  std::vector<std::string> missing;
  std::vector<std::string> unknown;
  withFileContext(translation, [&] {
    checkIsMap(root, "consent_title");
    checkLanguageAndDirection(root);
    for (auto& [name, text] : texts) {
      if (root.getText(name).empty()) {
        missing.push_back(name);
        continue;
      }
      checkPlaceholders(*root.find(name), text);
      text = root.getText(name);
    }
  });
  for (const Node& field : root.children) {
    if (isUsed(field.name) && !texts.contains(field.name))
      unknown.push_back(quoteForMessage(field.name));
  }
  const auto warn = [&](std::string_view message, const std::vector<std::string>& names) {
    if (names.empty()) return;
    warnings.push_back(
        fmt::format("{}: {}: {}", translation.string(), message, formatNameList(names)));
  };
  warn("these texts are missing, and will be in English", missing);
  warn("the page has no texts of these names", unknown);
  return texts;
}

}  // namespace anyswipe::collector
