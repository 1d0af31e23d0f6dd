#include "collector/study/layout_field.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/error.h"
#include "core/layout/layout_json.h"
#include "native/assets.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

/// Every scalar becomes a string, because the layout reader accepts quoted numbers.
Json convertNodeToJson(const Node& node) {
  if (node.isScalar()) return node.text.empty() ? Json() : Json(node.text);
  Json json = node.isList() ? Json::array() : Json::object();
  for (const Node& child : node.children) {
    (node.isList() ? json.emplace_back() : json[child.name]) = convertNodeToJson(child);
  }
  return json;
}

Layout applyDefaultName(const Layout& layout, std::string_view defaultName) {
  LayoutInfo info = layout.info();
  if (info.name.empty()) info.name = defaultName;
  if (info.name.empty()) throw Error(R"(the layout has no "name": add one beside its "keys")");
  return Layout({layout.keys().begin(), layout.keys().end()}, std::move(info));
}

}  // namespace

fs::path resolveFileField(const Node& node, const fs::path& directory) {
  if (!node.isScalar()) node.throwError("expected the name of a file");
  fs::path file = directory / node.text;
  std::error_code ignoredError;
  if (!fs::is_regular_file(file, ignoredError)) {
    node.throwError(fmt::format(
        "file not found: {} (paths are relative to the study file's directory)", file.string()));
  }
  return file;
}

Layout loadLayoutField(const Node& node, const fs::path& directory, std::string_view defaultName) {
  std::error_code ignoredError;
  const bool isFile =
      !node.isMap() &&
      (node.isList() || node.text.find_first_of("./") != std::string::npos ||
       (!kLayouts.find(node.text) && fs::exists(directory / node.text, ignoredError)));
  fs::path file = isFile ? resolveFileField(node, directory) : "";
  try {
    if (node.isMap()) {
      return applyDefaultName(layoutFromJson(convertNodeToJson(node), nativeUnicode()),
                              defaultName);
    }
    if (!isFile) file = kLayouts.get(node.text);
    return applyDefaultName(*loadLayout(file), file.stem().string());
  } catch (const Error& error) {
    node.throwError(error.what());
  }
}

}  // namespace anyswipe::collector
