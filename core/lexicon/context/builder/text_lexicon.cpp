#include "core/lexicon/context/builder/text_lexicon.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/error.h"
#include "core/lexicon/context/builder/context_training.h"
#include "core/lexicon/context/builder/wrapped_lines.h"

namespace anyswipe {
namespace {

/// The frequency of the most frequent word, as in a word list with counts.
constexpr double kTopWordFrequency = 210;

void checkRunningText(std::string_view text) {
  if (text.size() > kMaxRunningTextBytes) {
    throw Error(fmt::format("the text is larger than the limit of {} MB",
                            kMaxRunningTextBytes / 1'000'000));
  }
  const std::size_t invalidIndex = std::min(utf8::find_invalid(text), text.find('\0'));
  if (invalidIndex == std::string_view::npos) return;
  throw Error(fmt::format("line {} is not UTF-8 text: save the file as plain text in UTF-8",
                          std::ranges::count(text.substr(0, invalidIndex), '\n') + 1));
}

/// Dotless ı is about one letter in twenty of Turkish, and only in a few names elsewhere.
bool isTurkishText(std::string_view text) {
  std::size_t count = 0;
  for (auto index = text.find("ı"); index != std::string_view::npos;
       index = text.find("ı", index + 1)) {
    ++count;
  }
  return 100 * count > text.size();
}

/// Replaces each spelling that is a rare variant of another, such as a word in capitals for
/// emphasis, with the usual spelling.
void mergeRareCaseVariants(TextCorpus& corpus) {
  constexpr std::uint32_t kMaxCountRatio = 10;
  for (std::uint32_t& token : corpus.tokens) {
    CorpusWord& word = corpus.words[token];
    CorpusWord& usual = corpus.words[word.usualSpelling];
    const bool isRare = word.casedCount < 2 || kMaxCountRatio * word.casedCount < usual.casedCount;
    if (token < TextCorpus::kFirstWord || &word == &usual || !isRare) continue;
    usual.count += std::exchange(word.count, 0);
    usual.weightedCount += std::exchange(word.weightedCount, 0);
    token = word.usualSpelling;
  }
}

/// Returns the words that occur in `corpus`, most frequent first.
std::vector<const CorpusWord*> listOccurringWords(const TextCorpus& corpus) {
  std::vector<const CorpusWord*> words;
  for (const CorpusWord& word : std::span(corpus.words).subspan(TextCorpus::kFirstWord)) {
    if (word.count > 0) words.push_back(&word);
  }
  std::ranges::stable_sort(words, std::greater(), &CorpusWord::count);
  return words;
}

std::string summarizeText(std::span<const CorpusWord* const> words) {
  constexpr std::size_t kExampleCount = 3;
  std::size_t totalCount = 0;
  for (const CorpusWord* word : words) totalCount += word->count;
  std::string summary =
      fmt::format("read {} words of running text; the most frequent are", totalCount);
  for (const CorpusWord* word : words.first(std::min(words.size(), kExampleCount))) {
    summary += fmt::format("{} \"{}\"", word == words.front() ? "" : ",", word->spelling);
  }
  return summary;
}

}  // namespace

Lexicon buildLexiconFromText(std::string_view text, const Unicode& unicode,
                             std::string_view language, const BuildProgressCallback& onProgress) {
  checkRunningText(text);
  if (language.empty() && isTurkishText(text)) language = "tr";
  TextCorpus corpus = tokenizeCorpus(std::array{TextSource{joinWrappedLines(text)}}, unicode,
                                     language, scaleProgress(onProgress, 0, 0.2F));
  mergeRareCaseVariants(corpus);
  const std::vector<const CorpusWord*> words = listOccurringWords(corpus);
  if (words.empty()) throw Error("the text has no words");

  std::vector<WordEntry> entries;
  entries.reserve(words.size());
  for (const CorpusWord* word : words) {
    const double relativeCount = static_cast<double>(word->count) / words.front()->count;
    const double frequency = kTopWordFrequency + std::log(relativeCount) / kNatsPerFrequencyUnit;
    entries.push_back({word->spelling, static_cast<std::uint8_t>(std::max(frequency, 1.0))});
  }
  Lexicon lexicon(
      std::move(entries), unicode,
      {.language = std::string(language), .notice = {}, .summary = summarizeText(words)});
  lexicon.setContextModel(
      trainContextModel(corpus, unicode, {}, scaleProgress(onProgress, 0.2F, 1)));
  return lexicon;
}

}  // namespace anyswipe
