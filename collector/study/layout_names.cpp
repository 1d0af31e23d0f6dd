#include "collector/study/layout_names.h"

#include <fmt/format.h>

#include "collector/base/key_geometry.h"
#include "core/text/plain_text.h"
#include "native/assets.h"
#include "native/loading.h"

namespace anyswipe::collector {
namespace {

constexpr std::string_view kGeneratedNamePrefix = "custom-";
/// 96 bits, which makes it infeasible to construct a collision.
constexpr std::size_t kHashDigitCount = 24;
constexpr std::size_t kMaxNameLength = 48;

/// Restricts the name to [a-z0-9_-], because exports use it as a file name, on case-insensitive
/// file systems too.
std::string sanitizeName(std::string_view requestedName) {
  std::string name;
  for (const char c : toAsciiLowerCase(requestedName.substr(0, kMaxNameLength))) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_') {
      name += c;
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name;
}

}  // namespace

std::string nameLayout(Store& store, const Layout& layout, std::string_view requestedName) {
  const std::string hash = hashKeyGeometry(layout);
  std::string name = sanitizeName(requestedName);
  const bool looksGenerated = name.starts_with(kGeneratedNamePrefix) &&
                              name.size() == kGeneratedNamePrefix.size() + kHashDigitCount;
  if (name.empty() || looksGenerated) name = generateLayoutName(hash);
  while (true) {
    if (const auto assignedName = store.addLayoutName(hash, name)) return *assignedName;
    name += '-' + hash.substr(0, 8);
  }
}

void nameBuiltInLayouts(Store& store) {
  for (const std::filesystem::path& file : listBuiltInLayoutFiles()) {
    nameLayout(store, *loadLayout(file), file.stem().string());
  }
}

std::string generateLayoutName(std::string_view geometryHash) {
  return fmt::format("{}{}", kGeneratedNamePrefix, geometryHash.substr(0, kHashDigitCount));
}

std::set<std::filesystem::path> listBuiltInLayoutFiles() {
  const std::filesystem::path directory = getInstallDirectory() / "assets" / kLayouts.subdirectory;
  std::set<std::filesystem::path> files;
  std::error_code ignoredError;
  for (const auto& file : std::filesystem::directory_iterator(directory, ignoredError)) {
    if (file.path().extension() == kLayouts.extension) files.insert(file.path());
  }
  return files;
}

}  // namespace anyswipe::collector
