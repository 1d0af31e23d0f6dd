// Loads the core's objects from files. An Error's message starts with the file's name.
#pragma once

#include <filesystem>
#include <memory>

#include "core/layout_tools/formats/import.h"
#include "core/lexicon/context/context_model.h"
#include "core/lexicon/lexicon.h"
#include "native/encoder.h"

namespace anyswipe {

/// importLayoutFile and loadLayout accept every supported layout format.
ImportedLayout importLayoutFile(const std::filesystem::path& file, ImportOptions options = {});
std::shared_ptr<const Layout> loadLayout(const std::filesystem::path& file);
std::shared_ptr<const Lexicon> loadLexicon(const std::filesystem::path& file);
std::shared_ptr<const ContextModel> loadContextModel(const std::filesystem::path& file);
std::shared_ptr<const Encoder> loadEncoder(const std::filesystem::path& file);

}  // namespace anyswipe
