#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/decoder/vocabulary/vocabulary.h"
#include "core/decoder/vocabulary/word_prior.h"

namespace anyswipe {

/// A vocabulary, with the scores of its words for one query.
struct WordSource {
  const Vocabulary* vocabulary;
  WordPrior prior;
};

/// Everything that a decoder searches: one or more languages, extra words, and learned words.
class VocabularySet {
 public:
  /// `unicode` must outlive this object.
  explicit VocabularySet(const Unicode& unicode) : unicode_(unicode) {}

  // Decoder's methods of the same names document these.
  void setLayout(const Layout& layout);
  void setLexicons(std::vector<std::shared_ptr<const Lexicon>> lexicons, const Layout& layout);
  void setContextModel(std::shared_ptr<const ContextModel> context, std::size_t lexiconIndex);
  void setExtraWords(std::span<const std::string> words, const Layout& layout);
  /// Makes the words of `dictionary` searchable, where no lexicon has them. Call it again after
  /// the lexicons or the extra words change.
  void setLearnedWords(const UserDictionary& dictionary, const Layout& layout);

  [[nodiscard]] const Lexicon& primaryLexicon() const { return *lexicons_.front(); }
  /// Returns the first language or list of extra words that has `word` in any letter case, or else
  /// the primary lexicon.
  [[nodiscard]] const Lexicon& findLexicon(std::string_view word) const;

  /// Returns the languages, the most probable after `query.context` first, and then the extra and
  /// the learned words. The result refers to this object and to both arguments.
  [[nodiscard]] std::vector<WordSource> createSources(const Query& query,
                                                      const UserDictionary& dictionary) const;

 private:
  struct Language {
    Vocabulary vocabulary;
    std::size_t lexiconIndex;
  };

  [[nodiscard]] std::optional<Vocabulary> createVocabulary(std::vector<WordEntry> entries,
                                                           const Layout& layout) const;
  void mergeExtraWords(const Layout& layout);
  [[nodiscard]] const ContextModel* getContextModel(std::size_t lexiconIndex) const;

  const Unicode& unicode_;
  std::vector<std::shared_ptr<const Lexicon>> lexicons_;
  /// Indexed like `lexicons_`. Null where the lexicon's embedded model applies.
  std::vector<std::shared_ptr<const ContextModel>> contextModels_;
  std::vector<Language> languages_;
  std::vector<WordEntry> extraEntries_;
  /// `extraEntries_`, with the words of each lexicon that is not a language.
  std::optional<Vocabulary> extraWords_;
  std::optional<Vocabulary> learnedWords_;
};

}  // namespace anyswipe
