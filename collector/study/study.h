#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "collector/store/store.h"
#include "collector/study/study_file.h"
#include "core/base/json.h"

namespace anyswipe::collector {

/// The layouts, languages and prompts that a consent document covers. It contains them, so that a
/// page that stays open while the study is edited is validated against the study that it loaded.
class ConsentScope {
 public:
  explicit ConsentScope(const Json& consent);

  [[nodiscard]] bool covers(const Upload& upload) const;

 private:
  /// An empty set allows every value.
  std::set<std::string> layoutHashes_;
  std::set<std::string> languages_;
  bool allowsDonorWords_;
};

/// A study as served to the donation page: study.json, and the documents that it refers to.
class Study {
 public:
  /// Loads the trial study if `file` is empty. An Error's message names the file and the line.
  explicit Study(const std::filesystem::path& file);

  [[nodiscard]] const StudySettings& settings() const { return settings_; }
  /// Non-fatal problems to report to the operator.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// Document texts by version.
  [[nodiscard]] const std::map<std::string, std::string>& documents() const { return documents_; }
  [[nodiscard]] const std::string& consentVersion() const { return consentVersion_; }
  [[nodiscard]] std::string formatStudyJson(bool acceptsUploads, bool isClosed) const;

 private:
  std::string addDocument(std::string document);

  StudySettings settings_;
  std::vector<std::string> warnings_;
  std::map<std::string, std::string> documents_;
  std::string consentVersion_;
  /// A JSON array, or null if the study fixes no layouts.
  std::string layoutsJson_;
  /// The "design" member of study.json with its leading comma, or empty.
  std::string designMember_;
  Json prompts_ = Json::array();
};

/// Adds the study's documents and layout names to `store`, which a Router requires.
void registerStudy(Store& store, const Study& study);

}  // namespace anyswipe::collector
