#include "cli/decoding/resource_cache.h"

#include <fmt/format.h>

#include <set>

#include "cli/support/user_files.h"
#include "core/base/error.h"
#include "core/text/plain_text.h"
#include "native/assets.h"

namespace anyswipe::cli {
namespace {

constexpr std::string_view kDefaultLayoutName = "qwerty";
constexpr std::string_view kDefaultLanguage = "en";

/// Returns the language of `tag` without its region ("en" for "en-GB"), or `fallback` if it is
/// empty.
std::string_view getLanguageOrDefault(std::string_view tag, std::string_view fallback) {
  return tag.empty() ? fallback : stripRegionSubtag(tag);
}

std::filesystem::path findLayoutFile(std::string_view name, const std::filesystem::path& rowsFile) {
  const std::filesystem::path layoutDirectory = rowsFile.parent_path() / "layouts";
  if (auto file = findFileByName(layoutDirectory, name, kLayouts.extension))
    return *std::move(file);
  if (auto file = kLayouts.find(name)) return *std::move(file);
  throw Error(fmt::format(R"(the layout "{}" is neither in {} nor built in)", name,
                          layoutDirectory.string()));
}

}  // namespace

ResourceCache::ResourceCache(const DecodeOptions& options)
    : defaultLayoutName_(options.layout.empty() ? kDefaultLayoutName : options.layout),
      useContext_(options.usesContext || options.revises) {
  if (!options.layout.empty()) overrides_.layout = loadUserLayout(options.layout);
  std::set<std::filesystem::path> files;
  for (const std::string& name : options.lexicons) {
    const std::filesystem::path file = resolveAssetName(kLexicons, name);
    if (!files.insert(file).second)
      throw Error(fmt::format("--lexicon {} is given more than once", name));
    overrides_.lexicons.push_back(loadUserLexicon(file));
    if (overrides_.layout)
      printUnswipeableWords(name, *overrides_.lexicons.back(), *overrides_.layout);
  }
}

template <typename T>
std::shared_ptr<const T> ResourceCache::getOrLoad(
    Cache<T>& cache, const std::filesystem::path& file,
    std::shared_ptr<const T> (*load)(const std::filesystem::path&)) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, isNew] = cache.try_emplace(file);
  CacheEntry<T>& cached = entry->second;
  try {
    if (isNew) cached.value = load(file);
  } catch (const Error& error) {
    cached.error = error.what();
  }
  if (!cached.value) throw Error(cached.error);
  return cached.value;
}

std::shared_ptr<const Layout> ResourceCache::getLayout(const Row& row,
                                                       const std::filesystem::path& rowsFile) {
  return overrides_.layout
             ? overrides_.layout
             : getOrLoad(layouts_, findLayoutFile(getLayoutName(row), rowsFile), loadLayout);
}

std::shared_ptr<const ContextModel> ResourceCache::findContextModel(
    const Lexicon& lexicon, std::string_view defaultLanguage) {
  if (lexicon.contextModel()) return lexicon.contextModel();
  const auto file =
      kContextModels.find(getLanguageOrDefault(lexicon.metadata().language, defaultLanguage));
  return file ? getOrLoad(contextModels_, *file, loadContextModel) : nullptr;
}

DecodeResources ResourceCache::getResources(const Row& row, const std::filesystem::path& rowsFile) {
  const std::string_view language = getLanguageOrDefault(row.language, kDefaultLanguage);
  DecodeResources resources = overrides_;
  resources.layout = getLayout(row, rowsFile);
  if (resources.lexicons.empty())
    resources.lexicons.push_back(getOrLoad(lexicons_, kLexicons.get(language), loadLexicon));
  for (const auto& lexicon : resources.lexicons) {
    // The row's language describes only the primary lexicon.
    const std::string_view defaultLanguage = resources.contextModels.empty() ? language : "";
    resources.contextModels.push_back(useContext_ ? findContextModel(*lexicon, defaultLanguage)
                                                  : nullptr);
  }
  return resources;
}

std::string_view ResourceCache::getLayoutName(const Row& row) const {
  return row.layout.empty() ? defaultLayoutName_ : row.layout;
}

std::string_view ResourceCache::getLanguageTag(const Row& row) const {
  if (!row.language.empty()) return row.language;
  if (overrides_.lexicons.empty()) return kDefaultLanguage;
  return getLanguageOrDefault(overrides_.lexicons.front()->metadata().language, kDefaultLanguage);
}

}  // namespace anyswipe::cli
