// The fields of a study file that name a file or a layout. A relative path is resolved against
// `directory`, which contains the study file. An Error's message starts with the line number.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/layout/layout.h"
#include "core/text/document.h"

namespace anyswipe::collector {

std::filesystem::path resolveFileField(const Node& node, const std::filesystem::path& directory);

/// `node` is a built-in name, a file name, or the fields of a layout file. The last kind is named
/// `defaultName` if it has no name.
Layout loadLayoutField(const Node& node, const std::filesystem::path& directory,
                       std::string_view defaultName = {});

}  // namespace anyswipe::collector
