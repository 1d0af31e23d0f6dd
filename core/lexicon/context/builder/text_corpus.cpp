#include "core/lexicon/context/builder/text_corpus.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/base/limits.h"
#include "core/lexicon/context/builder/cached_unicode.h"
#include "core/text/letters.h"
#include "core/text/running_text.h"

namespace anyswipe {
namespace {

enum class Capitals : std::uint8_t { kNone, kFirstLetter, kOther };

class CorpusBuilder {
 public:
  CorpusBuilder(const Unicode& unicode, std::string_view language) : unicode_(unicode) {
    corpus_.language = language;
    corpus_.words.resize(TextCorpus::kFirstWord);
    wordCases_.resize(TextCorpus::kFirstWord);
    append(TextCorpus::kSentenceBoundary, 1);
  }

  void addSource(const TextSource& source, const BuildProgressCallback& onProgress) {
    constexpr std::size_t kTokensPerProgressReport = 1 << 16;
    TextTokenizer tokenizer(source.text);
    for (std::size_t count = 0; const auto token = tokenizer.readToken(); ++count) {
      if (count % kTokensPerProgressReport == 0) {
        onProgress(static_cast<float>(token->text.data() - source.text.data()) /
                   static_cast<float>(source.text.size()));
      }
      addToken(*token, source);
    }
    endSentence(source.weight);
  }

  TextCorpus finish() && {
    restoreCase();
    for (std::size_t index = 0; index < corpus_.tokens.size(); ++index) {
      CorpusWord& word = corpus_.words[corpus_.tokens[index]];
      ++word.count;
      word.weightedCount += corpus_.weights[index];
    }
    return std::move(corpus_);
  }

 private:
  struct WordCase {
    Capitals capitals = Capitals::kNone;
    std::uint32_t lowercaseWord = 0;
  };

  void append(std::uint32_t word, float weight, bool isCaseKnown = true) {
    corpus_.tokens.push_back(word);
    corpus_.weights.push_back(weight);
    isCaseKnown_.push_back(isCaseKnown);
  }

  void addToken(const TextToken& token, const TextSource& source) {
    if (token.kind == TextToken::Kind::kSentenceEnd) {
      endSentence(source.weight);
    } else if (token.kind == TextToken::Kind::kWord) {
      const auto [entry, isNew] = wordsByToken_.try_emplace(token.text);
      if (isNew) entry->second = parseWord(token.text);
      const bool hasInitialCapital =
          token.isInitial && wordCases_[entry->second].capitals == Capitals::kFirstLetter;
      append(entry->second, source.weight, source.isCased && !hasInitialCapital);
    } else {
      append(token.kind == TextToken::Kind::kComma ? TextCorpus::kComma : TextCorpus::kCode,
             source.weight);
    }
  }

  void endSentence(float weight) {
    if (corpus_.tokens.size() == sentenceStart_) return;
    if (isHeading(std::span(corpus_.tokens).subspan(sentenceStart_))) {
      isCaseKnown_.resize(sentenceStart_);
      isCaseKnown_.resize(corpus_.tokens.size(), false);
    }
    append(TextCorpus::kSentenceBoundary, weight);
    sentenceStart_ = corpus_.tokens.size();
  }

  /// Whether `sentence` is in capitals or in title case.
  [[nodiscard]] bool isHeading(std::span<const std::uint32_t> sentence) const {
    constexpr std::size_t kMinTitleWordCount = 3;
    std::size_t wordCount = 0;
    bool isUppercase = true;
    for (const std::uint32_t word : sentence) {
      if (word < TextCorpus::kFirstWord) continue;
      if (wordCases_[word].capitals == Capitals::kNone) return false;
      isUppercase = isUppercase && wordCases_[word].capitals == Capitals::kOther;
      ++wordCount;
    }
    return isUppercase || wordCount >= kMinTitleWordCount;
  }

  /// Returns the word index of `token`, or kCode if no lexicon could hold it.
  std::uint32_t parseWord(std::string_view token) {
    constexpr std::size_t kMaxBytesPerLetter = 6;  // a decomposed letter
    if (token.size() > kMaxBytesPerLetter * limits::kMaxWordLength) return TextCorpus::kCode;
    const std::u32string letters = toCodePoints(normalizeWord(token, unicode_));
    const auto isLetter = [&](char32_t letter) { return unicode_.isLetter(letter); };
    const bool isWord = letters.size() <= limits::kMaxWordLength && isLetter(letters.front()) &&
                        isLetter(letters.back());
    return isWord ? addWord(letters) : TextCorpus::kCode;
  }

  std::uint32_t addWord(const std::u32string& letters) {
    const auto index = static_cast<std::uint32_t>(corpus_.words.size());
    const auto [entry, isNew] = wordsBySpelling_.try_emplace(toUtf8(letters), index);
    if (!isNew) return entry->second;
    corpus_.words.push_back({.spelling = entry->first});
    wordCases_.push_back({.lowercaseWord = index});

    std::u32string lowercase = letters;
    for (char32_t& letter : lowercase) letter = foldLetter(letter, unicode_, corpus_.language);
    if (lowercase == letters) return index;
    if (letters.back() == U'Σ') lowercase.back() = U'ς';
    const std::uint32_t lowercaseWord = addWord(lowercase);
    wordCases_[index] = {
        letters.substr(1) == lowercase.substr(1) ? Capitals::kFirstLetter : Capitals::kOther,
        lowercaseWord};
    return index;
  }

  void restoreCase() {
    std::vector<CorpusWord>& words = corpus_.words;
    for (std::size_t index = 0; index < corpus_.tokens.size(); ++index) {
      if (isCaseKnown_[index]) ++words[corpus_.tokens[index]].casedCount;
    }
    // Indexed by lowercase word. Without evidence, a word is lowercase.
    std::vector<std::uint32_t> usualSpellings(words.size());
    for (std::uint32_t word = 0; word < words.size(); ++word) usualSpellings[word] = word;
    for (std::uint32_t word = TextCorpus::kFirstWord; word < words.size(); ++word) {
      std::uint32_t& usual = usualSpellings[wordCases_[word].lowercaseWord];
      if (words[word].casedCount > words[usual].casedCount) usual = word;
    }
    for (std::uint32_t word = TextCorpus::kFirstWord; word < words.size(); ++word) {
      words[word].usualSpelling = usualSpellings[wordCases_[word].lowercaseWord];
    }
    for (std::size_t index = 0; index < corpus_.tokens.size(); ++index) {
      std::uint32_t& word = corpus_.tokens[index];
      if (word >= TextCorpus::kFirstWord && !isCaseKnown_[index]) word = words[word].usualSpelling;
    }
  }

  CachedUnicode unicode_;
  TextCorpus corpus_;
  std::vector<WordCase> wordCases_;
  std::vector<bool> isCaseKnown_;
  std::size_t sentenceStart_ = 1;
  std::unordered_map<std::string_view, std::uint32_t> wordsByToken_;
  std::unordered_map<std::string, std::uint32_t> wordsBySpelling_;
};

}  // namespace

TextCorpus tokenizeCorpus(std::span<const TextSource> sources, const Unicode& unicode,
                          std::string_view language, const BuildProgressCallback& onProgress) {
  CorpusBuilder builder(unicode, language);
  const float step = 1 / static_cast<float>(std::max<std::size_t>(sources.size(), 1));
  float start = 0;
  for (const TextSource& source : sources) {
    builder.addSource(source, scaleProgress(onProgress, start, start + step));
    start += step;
  }
  return std::move(builder).finish();
}

}  // namespace anyswipe
