#include "collector/study/prompt_sets.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "collector/study/field_reader.h"
#include "collector/study/layout_names.h"
#include "collector/study/prompt_file.h"
#include "collector/study/prompt_set_cache.h"
#include "core/corpus/prompts/prompt_choice.h"
#include "core/text/plain_text.h"
#include "native/assets.h"
#include "native/files.h"
#include "native/loading.h"
#include "native/ordered_pipeline.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;

constexpr AssetDirectory kStarterSets{"starter set", "prompts", ".txt"};
constexpr AssetDirectory kBlocklists{"list of words to avoid", "prompts", ".avoid.txt"};
constexpr std::size_t kMaxPromptFileBytes = 50'000'000;

/// A regional code such as pt-br falls back to its language.
std::optional<fs::path> findLanguageAsset(const AssetDirectory& assets, std::string_view language) {
  if (auto file = assets.find(language)) return file;
  return assets.find(stripRegionSubtag(language));
}

/// Builds the prompt sets of one language. The lexicon is loaded only if a set is not cached.
class PromptSetBuilder {
 public:
  explicit PromptSetBuilder(std::string languageCode)
      : languageCode_(std::move(languageCode)),
        lexiconFile_(findLanguageAsset(kLexicons, languageCode_)),
        starterFile_(findLanguageAsset(kStarterSets, languageCode_)),
        blocklistFile_(findLanguageAsset(kBlocklists, languageCode_)) {}

  [[nodiscard]] bool canFilter() const { return lexiconFile_ || blocklistFile_; }

  PromptDocument readSentences(const PromptSource& source, OfferedLayouts offeredLayouts,
                               std::vector<std::string>& warnings) {
    const std::string text = InputFile(source.file).readAll(kMaxPromptFileBytes);
    const PromptFilter& filter = getFilter();
    return withFileContext(source.file, [&] {
      if (text.size() > kMaxPromptFileBytes)
        throw Error("the file size exceeds the limit of 50 MB");
      PromptFile file = readPromptFile(text, filter, nativeUnicode(), offeredLayouts);
      for (const std::string& warning : file.formatWarnings()) {
        warnings.push_back(fmt::format("{}: {}", source.file.string(), warning));
      }
      return PromptDocument{languageCode_, "sentences",
                            writePromptSet({true, languageCode_, source.source, source.license,
                                            std::move(file.sentences)})};
    });
  }

  void addStarterSet(std::vector<PromptDocument>& sets) {
    if (!starterFile_) return;
    addCachedSet(sets, "sentences", [&] {
      std::vector<std::string> ignoredWarnings;
      const char* source = "Anyswipe's starter sentences (model-written)";
      return readSentences({*starterFile_, languageCode_, source, "CC0-1.0"}, {}, ignoredWarnings)
          .text;
    });
  }

  void addWordSet(std::vector<PromptDocument>& sets) {
    if (!lexiconFile_) return;
    addCachedSet(sets, "words", [&] {
      const PromptFilter& filter = getFilter();
      PromptSet set = makeWordPromptSet(*lexicon_, filter);
      set.language = languageCode_;
      return writePromptSet(set);
    });
  }

 private:
  void addCachedSet(std::vector<PromptDocument>& sets, const std::string& kind,
                    const std::function<std::string()>& compute) {
    std::vector<fs::path> inputs;
    for (const auto& file : {lexiconFile_, starterFile_, blocklistFile_}) {
      if (file) inputs.push_back(*file);
    }
    sets.push_back(
        {languageCode_, kind, getOrComputeCached(languageCode_ + '.' + kind, inputs, compute)});
  }

  const PromptFilter& getFilter() {
    if (!filter_) {
      if (lexiconFile_) lexicon_ = loadLexicon(*lexiconFile_);
      filter_.emplace(lexicon_.get(), blocklistFile_ ? readFile(*blocklistFile_) : "",
                      nativeUnicode());
    }
    return *filter_;
  }

  std::string languageCode_;
  std::optional<fs::path> lexiconFile_;
  std::optional<fs::path> starterFile_;
  std::optional<fs::path> blocklistFile_;
  std::shared_ptr<const Lexicon> lexicon_;
  std::optional<PromptFilter> filter_;
};

/// A build can omit languages. Their lexicons are then absent, but their starter sets are not.
std::vector<std::string> listBuiltInLanguages() {
  std::set<std::string> languageCodes;
  for (const AssetDirectory& assets : {kLexicons, kStarterSets}) {
    std::error_code ignoredError;
    for (const auto& file : fs::directory_iterator(
             getInstallDirectory() / "assets" / assets.subdirectory, ignoredError)) {
      const fs::path stem = file.path().stem();
      if (file.path().extension() == assets.extension && !stem.has_extension())
        languageCodes.insert(stem);
    }
    if (!languageCodes.empty()) break;
  }
  return {languageCodes.begin(), languageCodes.end()};
}

std::vector<Layout> loadBuiltInLayouts() {
  std::vector<Layout> layouts;
  for (const fs::path& file : listBuiltInLayoutFiles()) layouts.push_back(*loadLayout(file));
  return layouts;
}

/// Warns if the study fixes its layouts and none of them can spell any prompt of `sets`.
void warnIfUnspellable(std::span<const PromptDocument> sets, const std::vector<Layout>& layouts,
                       std::vector<std::string>& warnings) {
  if (layouts.empty()) return;
  std::string missingLetters;
  for (const PromptDocument& document : sets) {
    const PromptSet set = readPromptSet(document.text);
    for (const Layout& layout : layouts) {
      const PromptChoice choice = choosePrompts(set, layout, {.count = 1}, nativeUnicode());
      if (!choice.prompts.empty()) return;
      if (missingLetters.empty()) missingLetters = choice.missingLetters;
    }
  }
  warnings.push_back(fmt::format(
      R"(no layout of the study can spell a prompt in "{}" (missing letters: {}): add one to "layouts")",
      sets.front().language, quoteForMessage(missingLetters)));
}

std::vector<PromptDocument> buildLanguageSets(const StudySettings& study,
                                              const std::string& languageCode,
                                              OfferedLayouts offeredLayouts,
                                              std::vector<std::string>& warnings) {
  std::vector<PromptDocument> sets;
  PromptSetBuilder builder(languageCode);
  for (const PromptSource& source : study.prompts) {
    if (source.language != languageCode) continue;
    sets.push_back(builder.readSentences(source, offeredLayouts, warnings));
    if (builder.canFilter()) continue;
    warnings.push_back(fmt::format(
        "{}: language \"{}\" has no list of offensive words: review the prompts manually",
        source.file.string(), languageCode));
  }
  if (study.offersStarterPrompts) builder.addStarterSet(sets);
  if (study.offersLexiconWords) builder.addWordSet(sets);
  if (study.languages.empty()) return sets;
  if (sets.empty()) {
    throw Error(fmt::format(
        R"(the study has no prompts in "{}": add a file for that language under "prompts")",
        languageCode));
  }
  warnIfUnspellable(sets, study.layouts, warnings);
  return sets;
}

}  // namespace

std::vector<PromptDocument> buildPromptSets(const StudySettings& study,
                                            std::vector<std::string>& warnings) {
  const bool hasFixedLayouts = !study.layouts.empty();
  std::vector<Layout> builtInLayouts;
  if (!hasFixedLayouts && !study.prompts.empty()) builtInLayouts = loadBuiltInLayouts();
  const OfferedLayouts offeredLayouts{hasFixedLayouts ? study.layouts : builtInLayouts,
                                      hasFixedLayouts};
  const std::vector<std::string> languages =
      study.languages.empty() ? listBuiltInLanguages() : study.languages;
  std::vector<PromptDocument> sets;
  std::size_t nextIndex = 0;
  runOrderedPipeline([&]() -> WorkStage {
    if (nextIndex == languages.size()) return {};
    return [&, index = nextIndex++](std::size_t) -> FinishStage {
      std::vector<std::string> newWarnings;
      auto newSets = buildLanguageSets(study, languages[index], offeredLayouts, newWarnings);
      return [&, newSets = std::move(newSets), newWarnings = std::move(newWarnings)] {
        sets.insert(sets.end(), newSets.begin(), newSets.end());
        warnings.insert(warnings.end(), newWarnings.begin(), newWarnings.end());
      };
    };
  });
  if (sets.empty()) throw Error(R"(the study has no prompts: add a file under "prompts")");
  return sets;
}

}  // namespace anyswipe::collector
