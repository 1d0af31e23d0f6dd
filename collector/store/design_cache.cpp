#include "collector/store/design_cache.h"

#include "collector/base/json_fields.h"

namespace anyswipe::collector {

std::shared_ptr<const StudyDesign> DesignCache::findDesign(Database& database,
                                                           std::int64_t consentRowId) {
  const std::scoped_lock lock(mutex_);
  if (const auto cached = designs_.find(consentRowId); cached != designs_.end()) {
    return cached->second;
  }
  const Json consent = parseJson(
      *database.queryText("SELECT text FROM documents WHERE id = ?", consentRowId), "the consent");
  const Json& json = getField(consent, "design");
  auto design =
      json.is_null() ? nullptr : std::make_shared<const StudyDesign>(designFromJson(json));
  return designs_[consentRowId] = std::move(design);
}

}  // namespace anyswipe::collector
