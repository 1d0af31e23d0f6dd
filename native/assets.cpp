#include "native/assets.h"

#include <fmt/format.h>

#include <set>
#include <string>

#include "core/base/error.h"
#include "core/text/plain_text.h"

namespace anyswipe {
namespace {

std::string listAssetNames(const AssetDirectory& assets) {
  std::set<std::string> sortedNames;
  std::error_code ignoredError;
  for (const auto& file : std::filesystem::directory_iterator(
           getInstallDirectory() / "assets" / assets.subdirectory, ignoredError)) {
    if (file.path().extension() == assets.extension)
      sortedNames.insert(file.path().stem().string());
  }
  std::string list;
  for (const std::string& name : sortedNames) list += (list.empty() ? "" : ", ") + name;
  return list.empty() ? "none; ./run build makes them" : list;
}

}  // namespace

std::filesystem::path getInstallDirectory() {
  static const auto kDirectory = [] {
    const auto prefix = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
    const auto installed = prefix / "share/anyswipe";
    return std::filesystem::is_directory(installed) ? installed : prefix;
  }();
  return kDirectory;
}

std::optional<std::filesystem::path> findFileByName(const std::filesystem::path& directory,
                                                    std::string_view name,
                                                    std::string_view extension) {
  if (name.contains('/') || name.contains('\0')) {
    return std::nullopt;
  }
  std::filesystem::path file = directory / name;
  file += extension;
  std::error_code ignoredError;
  return std::filesystem::is_regular_file(file, ignoredError) ? std::optional(file) : std::nullopt;
}

std::optional<std::filesystem::path> AssetDirectory::find(std::string_view name) const {
  return findFileByName(getInstallDirectory() / "assets" / subdirectory, toAsciiLowerCase(name),
                        extension);
}

std::filesystem::path AssetDirectory::get(std::string_view name) const {
  if (auto file = find(name)) return *std::move(file);
  throw Error(
      fmt::format("there is no {} \"{}\" (built in: {})", typeName, name, listAssetNames(*this)));
}

std::filesystem::path AssetDirectory::resolve(std::string_view nameOrPath) const {
  if (auto file = find(nameOrPath)) return *std::move(file);
  const bool isPath = nameOrPath.find_first_of("./") != std::string_view::npos;
  return isPath || std::filesystem::exists(nameOrPath) ? nameOrPath : get(nameOrPath);
}

}  // namespace anyswipe
