#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace anyswipe::collector {

/// Returns the result of `compute`, cached as cache/`name` in the install directory until one of
/// `inputs` or the executable changes. The build fills the cache, so that a server starts without
/// loading every lexicon.
std::string getOrComputeCached(const std::string& name,
                               const std::vector<std::filesystem::path>& inputs,
                               const std::function<std::string()>& compute);

}  // namespace anyswipe::collector
