#pragma once

#include "collector/study/field_reader.h"
#include "collector/study/study_file.h"

namespace anyswipe::collector {

/// If the study file has conditions, sets the design of `study`, and replaces its layouts and
/// languages with theirs. All other fields of `study` must already be read. An Error's message
/// starts with the line number.
void readDesignFields(const FieldReader& fields, const std::filesystem::path& directory,
                      StudySettings& study);

}  // namespace anyswipe::collector
