// The public names of layouts, which progress, reviews and exports show.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "collector/store/store.h"

namespace anyswipe::collector {

/// Assigns a name to the key geometry of `layout`, and returns the name in effect. Names are
/// permanent and unique, so a `requestedName` that is taken gets a suffix from the geometry's hash.
std::string nameLayout(Store& store, const Layout& layout, std::string_view requestedName);
/// Call this before naming any other layout, so that none of them takes a built-in name.
void nameBuiltInLayouts(Store& store);

/// Returns the name of a key geometry that has no assigned name.
std::string generateLayoutName(std::string_view geometryHash);

std::set<std::filesystem::path> listBuiltInLayoutFiles();

}  // namespace anyswipe::collector
