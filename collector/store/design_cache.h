#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "collector/design/study_design.h"
#include "collector/store/database.h"

namespace anyswipe::collector {

/// The parsed designs of stored consent documents, which never change. Thread-safe.
class DesignCache {
 public:
  /// Returns null if the consent has no design.
  std::shared_ptr<const StudyDesign> findDesign(Database& database, std::int64_t consentRowId);

 private:
  std::mutex mutex_;
  std::map<std::int64_t, std::shared_ptr<const StudyDesign>> designs_;
};

}  // namespace anyswipe::collector
