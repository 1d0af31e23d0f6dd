#include "core/decoder/vocabulary/vocabulary_set.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/decoder/vocabulary/language_weights.h"
#include "core/decoder/vocabulary/learned_spelling.h"
#include "core/lexicon/word_lists/word_list.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

/// A shorter list cannot cover a language's running text.
constexpr std::size_t kMinLanguageWordCount = 5000;
/// Slightly above kDefaultWordFrequency. The counts in a list of extra words are relative to that
/// list, so its first word would otherwise rank with "the".
constexpr std::uint8_t kMaxExtraWordFrequency = 105;

/// Whether `lexicon` is a second language, as opposed to a list of extra words for `primary`.
bool isSecondLanguage(const Lexicon& lexicon, const Lexicon& primary) {
  const std::string& language = lexicon.metadata().language;
  if (!language.empty() && language == primary.metadata().language) return false;
  if (lexicon.size() < kMinLanguageWordCount) return lexicon.contextModel() != nullptr;
  return std::ranges::any_of(
      std::views::iota(WordId{0}, static_cast<WordId>(lexicon.size())),
      [&](WordId word) { return lexicon.frequency(word) != lexicon.frequency(0); });
}

}  // namespace

void VocabularySet::setLayout(const Layout& layout) {
  for (Language& language : languages_) language.vocabulary = {language.vocabulary.lexicon, layout};
  if (extraWords_) extraWords_ = Vocabulary(extraWords_->lexicon, layout);
  if (learnedWords_) learnedWords_ = Vocabulary(learnedWords_->lexicon, layout);
}

void VocabularySet::setLexicons(std::vector<std::shared_ptr<const Lexicon>> lexicons,
                                const Layout& layout) {
  if (lexicons.empty() || lexicons.size() > limits::kMaxLexiconCount) {
    throw Error(formatCompact("the number of lexicons is {}, but must be from 1 to the limit of {}",
                              lexicons.size(), limits::kMaxLexiconCount));
  }
  if (std::ranges::contains(lexicons, nullptr)) throw Error("a lexicon is null");
  lexicons_ = std::move(lexicons);
  contextModels_.resize(lexicons_.size());
  languages_.clear();
  for (std::size_t index = 0; index < lexicons_.size(); ++index) {
    if (index == 0 || isSecondLanguage(*lexicons_[index], primaryLexicon()))
      languages_.push_back({{lexicons_[index], layout}, index});
  }
  mergeExtraWords(layout);
}

void VocabularySet::setContextModel(std::shared_ptr<const ContextModel> context,
                                    std::size_t lexiconIndex) {
  if (lexiconIndex >= lexicons_.size()) {
    throw Error(formatCompact("lexiconIndex is {}, but the number of lexicons is {}", lexiconIndex,
                              lexicons_.size()));
  }
  contextModels_[lexiconIndex] = std::move(context);
}

void VocabularySet::setExtraWords(std::span<const std::string> words, const Layout& layout) {
  checkWordCount(words.size());
  std::vector<WordEntry> entries;
  for (const std::string& word : words) {
    try {
      checkSpelling(word);
      if (word.contains('\n')) throw Error("a word contains a line feed");
      entries.push_back({unicode_.compose(word), kDefaultWordFrequency});
      checkSpelling(entries.back().spelling);  // Unicode normalization expands a few letters.
    } catch (const Error& error) {
      throw Error(formatCompact("extraWords[{}]: {}", &word - words.data(), error.what()));
    }
  }
  extraEntries_ = std::move(entries);
  mergeExtraWords(layout);
}

void VocabularySet::mergeExtraWords(const Layout& layout) {
  std::vector<WordEntry> entries = extraEntries_;
  for (std::size_t index = 0; index < lexicons_.size(); ++index) {
    if (std::ranges::contains(languages_, index, &Language::lexiconIndex)) continue;
    const Lexicon& list = *lexicons_[index];
    for (WordId word = 0; word < list.size(); ++word) {
      entries.push_back({std::string(list.spelling(word)),
                         std::min(list.frequency(word), kMaxExtraWordFrequency),
                         list.profanity(word)});
    }
  }
  extraWords_ = createVocabulary(std::move(entries), layout);
}

void VocabularySet::setLearnedWords(const UserDictionary& dictionary, const Layout& layout) {
  std::vector<WordEntry> entries = dictionary.toLexiconEntries();
  std::erase_if(entries, [&](const WordEntry& entry) {
    return !isUserWord(entry.spelling, findLexicon(entry.spelling), unicode_);
  });
  learnedWords_ = createVocabulary(std::move(entries), layout);
}

std::optional<Vocabulary> VocabularySet::createVocabulary(std::vector<WordEntry> entries,
                                                          const Layout& layout) const {
  if (entries.empty()) return std::nullopt;
  const LexiconMetadata metadata{primaryLexicon().metadata().language, {}};
  return Vocabulary(std::make_shared<Lexicon>(std::move(entries), unicode_, metadata), layout);
}

const Lexicon& VocabularySet::findLexicon(std::string_view word) const {
  if (languages_.size() == 1 && !extraWords_) return primaryLexicon();
  if (extraWords_ && extraWords_->lexicon->findWord(word)) return *extraWords_->lexicon;
  for (const Language& language : languages_) {
    if (findWordInAnyCase(word, *language.vocabulary.lexicon, unicode_))
      return *language.vocabulary.lexicon;
  }
  return primaryLexicon();
}

const ContextModel* VocabularySet::getContextModel(std::size_t lexiconIndex) const {
  const std::shared_ptr<const ContextModel>& context = contextModels_[lexiconIndex];
  return (context ? context : lexicons_[lexiconIndex]->contextModel()).get();
}

std::vector<WordSource> VocabularySet::createSources(const Query& query,
                                                     const UserDictionary& dictionary) const {
  std::vector<const Lexicon*> lexicons;
  lexicons.reserve(languages_.size());
  for (const Language& language : languages_) lexicons.push_back(language.vocabulary.lexicon.get());
  const std::vector<float> logWeights =
      computeLanguageLogWeights(lexicons, query.useContext ? query.context : "", unicode_);

  std::vector<WordSource> sources;
  for (std::size_t i = 0; i < languages_.size(); ++i) {
    const WordSource source{
        &languages_[i].vocabulary,
        {query, getContextModel(languages_[i].lexiconIndex), dictionary, unicode_, logWeights[i]}};
    sources.push_back(source);
    if (logWeights[i] > sources.front().prior.languageLogWeight())
      std::swap(sources.front(), sources.back());
  }
  // These words belong to whichever language is being written.
  const WordPrior prior = sources.front().prior;
  if (extraWords_) sources.push_back({&*extraWords_, prior});
  if (learnedWords_) sources.push_back({&*learnedWords_, prior});
  return sources;
}

}  // namespace anyswipe
