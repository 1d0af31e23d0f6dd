// Parses the operator's study file. docs/guide/collecting.md describes the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "collector/design/study_design.h"
#include "core/layout/layout.h"

namespace anyswipe::collector {

struct PromptSource {
  std::filesystem::path file;
  std::string language;
  std::string source;
  std::string license;
};

struct StudySettings {
  /// Whether this is the built-in study.
  bool isTrial = false;
  std::string operatorName;
  std::string contact;
  std::string purpose;
  std::int64_t minimumAge = 0;
  std::string license;
  /// nullopt for no expiry.
  std::optional<std::int64_t> retentionDays;

  /// `layouts` and `languages` are empty if the donor may choose freely.
  std::vector<Layout> layouts;
  std::vector<std::string> languages;

  /// Set if the study has conditions.
  std::optional<StudyDesign> design;
  /// For each condition, an index into `layouts`.
  std::vector<std::size_t> conditionLayoutIndices;

  std::vector<PromptSource> prompts;
  bool offersStarterPrompts = true;
  bool offersLexiconWords = true;
  /// Whether donors may be prompted from their own word lists. Off by default, because it publishes
  /// words that the operator has not reviewed.
  bool allowsDonorWords = false;

  std::optional<std::int64_t> quota;
  std::optional<std::int64_t> goal;
  std::int64_t storageMegabytes = 10'000;
  /// A translation of the donor's texts. Empty for English.
  std::filesystem::path textsFile;
};

/// Throws an Error that names the file, the line and the fix.
StudySettings readStudyFile(const std::filesystem::path& file);
StudySettings makeTrialStudy();

}  // namespace anyswipe::collector
