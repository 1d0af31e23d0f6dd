#pragma once

#include <map>
#include <string>
#include <vector>

#include "collector/study/study_file.h"

namespace anyswipe::collector {

/// Returns the donor's texts by name: English, overlaid with the study's translation if it has
/// one. Missing and unknown names add to `warnings`.
std::map<std::string, std::string> loadDonorTexts(const StudySettings& study,
                                                  std::vector<std::string>& warnings);

}  // namespace anyswipe::collector
