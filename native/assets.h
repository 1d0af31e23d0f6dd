#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace anyswipe {

/// The built-in assets of one type, in a subdirectory of assets/.
struct AssetDirectory {
  std::string_view typeName;
  std::string_view subdirectory;
  std::string_view extension;

  /// Returns the path of the asset called `name`, ignoring case, or nullopt.
  [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name) const;
  /// Like find, but throws an Error that lists the available names if there is no such asset.
  [[nodiscard]] std::filesystem::path get(std::string_view name) const;
  /// Resolves a command-line argument that is either the name of a built-in asset or a file path.
  [[nodiscard]] std::filesystem::path resolve(std::string_view nameOrPath) const;
};

inline constexpr AssetDirectory kLayouts{"layout", "layouts", ".json"};
inline constexpr AssetDirectory kLexicons{"lexicon", "lexicons", ".lexicon"};
inline constexpr AssetDirectory kModels{"model", "models", ".onnx"};
inline constexpr AssetDirectory kContextModels{"context model", "models", ".context"};

inline constexpr std::string_view kDefaultModel = "anyswipe";

/// Returns the directory that holds assets/ and site/: share/anyswipe/ when installed, otherwise
/// the build directory.
std::filesystem::path getInstallDirectory();

/// Returns the path of `name` + `extension` in `directory`, if that is a regular file. `name` may
/// come from a corpus, so one that contains "/" or NUL is never found.
std::optional<std::filesystem::path> findFileByName(const std::filesystem::path& directory,
                                                    std::string_view name,
                                                    std::string_view extension);

}  // namespace anyswipe
