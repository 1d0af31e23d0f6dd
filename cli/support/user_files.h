// Loads the layouts and lexicons named on the command line, and prints their notes and warnings.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "native/assets.h"
#include "native/loading.h"

namespace anyswipe::cli {

void printNotes(const std::vector<std::string>& notes);

/// Like AssetDirectory::resolve, but prints a note if a built-in name shadows the user's file.
std::filesystem::path resolveAssetName(const AssetDirectory& assets, const std::string& nameOrPath);

std::shared_ptr<const Layout> loadUserLayout(const std::string& nameOrPath);
std::shared_ptr<const Lexicon> loadUserLexicon(const std::filesystem::path& file);

/// Prints a note with the count and the most frequent of the words that cannot be swiped on
/// `layout`, if there are any. Does nothing if `lexiconName` is a built-in language.
void printUnswipeableWords(const std::string& lexiconName, const Lexicon& lexicon,
                           const Layout& layout);

}  // namespace anyswipe::cli
