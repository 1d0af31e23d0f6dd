#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "cli/decoding/decode_options.h"
#include "core/corpus/row.h"
#include "native/loading.h"

namespace anyswipe::cli {

/// The data that decoding one row needs.
struct DecodeResources {
  std::shared_ptr<const Layout> layout;
  /// The first is the primary language.
  std::vector<std::shared_ptr<const Lexicon>> lexicons;
  /// By lexicon index. Null if context is not used, or if the lexicon has no context model.
  std::vector<std::shared_ptr<const ContextModel>> contextModels;
};

/// Finds the layout, lexicons and context models for each row, and loads each file once. It is
/// thread-safe.
class ResourceCache {
 public:
  /// Loads --layout and --lexicon immediately, so that an error in either ends the run.
  explicit ResourceCache(const DecodeOptions& options);

  /// getLayout() and getResources() throw an Error if a resource that `row` names is missing or
  /// invalid.
  std::shared_ptr<const Layout> getLayout(const Row& row, const std::filesystem::path& rowsFile);
  DecodeResources getResources(const Row& row, const std::filesystem::path& rowsFile);

  /// Returns the row's "layout". If it has none, returns --layout or the default layout's name.
  [[nodiscard]] std::string_view getLayoutName(const Row& row) const;
  /// Returns the row's "language". If it has none, returns the language that the first --lexicon
  /// declares, or the default language.
  [[nodiscard]] std::string_view getLanguageTag(const Row& row) const;

 private:
  template <typename T>
  struct CacheEntry {
    std::shared_ptr<const T> value;
    std::string error;
  };
  template <typename T>
  using Cache = std::map<std::filesystem::path, CacheEntry<T>>;

  template <typename T>
  std::shared_ptr<const T> getOrLoad(
      Cache<T>& cache, const std::filesystem::path& file,
      std::shared_ptr<const T> (*load)(const std::filesystem::path&));

  /// Returns the lexicon's embedded context model, or else the built-in one of its language, which
  /// is `defaultLanguage` if it declares none. Null if there is neither.
  std::shared_ptr<const ContextModel> findContextModel(const Lexicon& lexicon,
                                                       std::string_view defaultLanguage);

  /// The resources from the command line, which override those that a row names.
  DecodeResources overrides_;
  std::string defaultLayoutName_;
  bool useContext_;
  std::mutex mutex_;
  Cache<Layout> layouts_;
  Cache<Lexicon> lexicons_;
  Cache<ContextModel> contextModels_;
};

}  // namespace anyswipe::cli
