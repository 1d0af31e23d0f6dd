#include "collector/study/study.h"

#include <fmt/format.h>

#include <algorithm>

#include "collector/base/crypto.h"
#include "collector/base/nullable_json.h"
#include "collector/study/field_reader.h"
#include "collector/study/layout_names.h"
#include "collector/study/prompt_sets.h"
#include "collector/study/schedule.h"
#include "collector/study/texts.h"
#include "collector/upload/donor_words.h"
#include "core/layout/layout_json.h"

namespace anyswipe::collector {
namespace {

/// Hashes only the letter keys, because an uploaded layout has no name and may have any aspect
/// ratio. It must stay distinct from hashKeyGeometry: consent documents contain this hash, so a
/// change would make every donor consent again.
std::string hashConsentLayout(const Layout& layout) {
  return sha256Hex(writeLayoutJson(Layout({layout.keys().begin(), layout.keys().end()})));
}

std::set<std::string> readStringSet(const Json& consent, const char* field) {
  std::set<std::string> texts;
  for (const Json& item : consent.value(field, Json())) {
    if (item.is_string()) texts.insert(item.get<std::string>());
  }
  return texts;
}

Json makeConsentDocument(const StudySettings& study, std::vector<std::string>& warnings) {
  Json boards;
  for (const Layout& layout : study.layouts) boards.push_back(hashConsentLayout(layout));
  Json consent{{"version", 1},
               {"kind", "consent"},
               {"operator", study.operatorName},
               {"contact", study.contact},
               {"purpose", study.purpose},
               {"minimum_age", study.minimumAge},
               {"licence", study.license},
               {"retention_days", toNullableJson(study.retentionDays)},
               {"trial", study.isTrial},
               {"boards", boards},
               {"languages", study.languages.empty() ? Json() : Json(study.languages)},
               {"texts", loadDonorTexts(study, warnings)}};
  // Absent otherwise, so that the hash of another study does not depend on these features.
  if (study.allowsDonorWords) consent["donor_words"] = kDonorWordSetVersion;
  if (study.design) consent.update({{"linked", true}, {"design", designToJson(*study.design)}});
  return consent;
}

std::string formatLayoutsJson(const std::vector<Layout>& layouts) {
  std::string items;
  for (const Layout& layout : layouts)
    items += (items.empty() ? "" : ",") + writeLayoutJson(layout);
  return layouts.empty() ? "null" : '[' + items + ']';
}

}  // namespace

ConsentScope::ConsentScope(const Json& consent)
    : layoutHashes_(readStringSet(consent, "boards")),
      languages_(readStringSet(consent, "languages")),
      allowsDonorWords_(consent.contains("donor_words")) {}

bool ConsentScope::covers(const Upload& upload) const {
  const DonatedSession& session = upload.session;
  const bool hasDonorWords =
      std::ranges::contains(upload.swipes, kDonorWordSetVersion, &DonatedSwipe::promptSetVersion) ||
      std::ranges::contains(upload.trials, kDonorWordSetVersion, &DonatedTrial::promptSetVersion);
  return (allowsDonorWords_ || !hasDonorWords) &&
         (languages_.empty() || languages_.contains(session.language)) &&
         (layoutHashes_.empty() || layoutHashes_.contains(hashConsentLayout(session.layout)));
}

Study::Study(const std::filesystem::path& file)
    : settings_(file.empty() ? makeTrialStudy() : readStudyFile(file)) {
  consentVersion_ = addDocument(makeConsentDocument(settings_, warnings_).dump());
  if (settings_.allowsDonorWords) addDocument(kDonorWordSet);
  layoutsJson_ = formatLayoutsJson(settings_.layouts);
  std::vector<PromptDocument> sets = buildPromptSets(settings_, warnings_);
  if (settings_.design) {
    designMember_ = R"(,"design":)" + withFileContext(file, [&] {
                      return buildSchedule(settings_, sets, warnings_).dump();
                    });
  }
  for (PromptDocument& set : sets) {
    const std::size_t previousCount = documents_.size();
    const std::string version = addDocument(std::move(set.text));
    if (documents_.size() == previousCount) continue;
    prompts_.push_back({{"version", version}, {"language", set.language}, {"kind", set.kind}});
  }
}

std::string Study::addDocument(std::string document) {
  std::string version = sha256Hex(document);
  documents_.emplace(version, std::move(document));
  return version;
}

std::string Study::formatStudyJson(bool acceptsUploads, bool isClosed) const {
  return fmt::format(R"({{"version":1,"collects":{},"closed":{},"quota":{},"consent":"{}",)"
                     R"("prompts":{},"layouts":{}{}}})",
                     acceptsUploads, isClosed, toNullableJson(settings_.quota).dump(),
                     consentVersion_, prompts_.dump(), layoutsJson_, designMember_);
}

void registerStudy(Store& store, const Study& study) {
  for (const auto& [version, text] : study.documents()) {
    if (!store.findDocument(version)) store.addDocument(text);
  }
  nameBuiltInLayouts(store);
  for (const Layout& layout : study.settings().layouts)
    nameLayout(store, layout, layout.info().name);
}

}  // namespace anyswipe::collector
