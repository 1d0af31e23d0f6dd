#include "cli/support/user_files.h"

#include <fmt/format.h>

#include <iostream>
#include <utility>

#include "core/layout/unswipeable_words.h"

namespace anyswipe::cli {

void printNotes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) std::cerr << "note: " << note << '\n';
}

std::filesystem::path resolveAssetName(const AssetDirectory& assets,
                                       const std::string& nameOrPath) {
  if (assets.find(nameOrPath) && std::filesystem::is_regular_file(nameOrPath)) {
    printNotes({fmt::format("{0} is the built-in {1}. For your file of that name, write ./{0}",
                            nameOrPath, assets.typeName)});
  }
  return assets.resolve(nameOrPath);
}

std::shared_ptr<const Layout> loadUserLayout(const std::string& nameOrPath) {
  ImportedLayout imported = importLayoutFile(resolveAssetName(kLayouts, nameOrPath));
  printNotes(imported.notes);
  return std::make_shared<Layout>(std::move(imported.layout));
}

std::shared_ptr<const Lexicon> loadUserLexicon(const std::filesystem::path& file) {
  std::shared_ptr<const Lexicon> lexicon = loadLexicon(file);
  for (const std::string& message : {lexicon->metadata().summary, lexicon->metadata().warning}) {
    if (!message.empty()) std::cerr << "anyswipe: " << file.string() << ": " << message << '\n';
  }
  return lexicon;
}

void printUnswipeableWords(const std::string& lexiconName, const Lexicon& lexicon,
                           const Layout& layout) {
  if (kLexicons.find(lexiconName)) return;
  const auto [count, examples] = findUnswipeableWords(lexicon, layout);
  if (count == 0) return;
  std::string note = fmt::format("{} of {} words in {} cannot be swiped on the layout", count,
                                 lexicon.size(), lexiconName);
  const char* separator = ". The most frequent, with their letters that have no key: ";
  for (const auto& [word, missingLetters] : examples)
    note += fmt::format("{}{} ({})", std::exchange(separator, ", "), word, missingLetters);
  printNotes({note});
}

}  // namespace anyswipe::cli
