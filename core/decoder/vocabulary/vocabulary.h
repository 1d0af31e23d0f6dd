#pragma once

#include <memory>
#include <utility>

#include "core/layout/key_map.h"
#include "core/lexicon/lexicon.h"

namespace anyswipe {

/// A lexicon, with the mapping from its alphabet to the keys of one layout.
struct Vocabulary {
  Vocabulary(std::shared_ptr<const Lexicon> words, const Layout& layout)
      : lexicon(std::move(words)),
        keys(layout, lexicon->alphabet()),
        prefixes(createIfPresent(lexicon->affixes().prefixes, layout)),
        links(createIfPresent(lexicon->affixes().links, layout)),
        suffixes(createIfPresent(lexicon->affixes().suffixes, layout)) {}

  std::shared_ptr<const Lexicon> lexicon;
  KeyMap keys;
  // The vocabularies of the lexicon's Affixes. Each may be null.
  std::unique_ptr<const Vocabulary> prefixes;
  std::unique_ptr<const Vocabulary> links;
  std::unique_ptr<const Vocabulary> suffixes;

 private:
  static std::unique_ptr<const Vocabulary> createIfPresent(std::shared_ptr<const Lexicon> words,
                                                           const Layout& layout) {
    return words ? std::make_unique<const Vocabulary>(std::move(words), layout) : nullptr;
  }
};

}  // namespace anyswipe
