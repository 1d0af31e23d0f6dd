#include "core/corpus/prompts/prompt_set.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/corpus/evaluation/matching.h"
#include "core/simulation/word_sampler.h"
#include "core/text/letters.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxPromptSetWordCount = 10'000;

std::string_view stripComment(std::string_view line) { return line.substr(0, line.find('#')); }

}  // namespace

std::string writePromptSet(const PromptSet& set) {
  return Json{{"version", 1},
              {"kind", set.isSentences ? "sentences" : "words"},
              {"language", set.language},
              {"source", set.source},
              {"licence", set.license},
              {"items", set.items}}
      .dump();
}

PromptSet readPromptSet(std::string_view text) {
  const Json json = parseJson(text, "the prompt set");
  checkFormatVersion(json, "the prompt set", 1);
  try {
    const std::string kind = json.at("kind");
    if (kind != "sentences" && kind != "words") throw Error("the document is not a prompt set");
    return {kind == "sentences", json.at("language"), json.at("source"), json.at("licence"),
            json.at("items")};
  } catch (const Json::exception&) {
    throw Error(
        R"(the prompt set must have the strings "kind", "language", "source" and "licence", )"
        R"(and the array "items")");
  }
}

bool isPlainWord(std::string_view text, const Unicode& unicode) {
  const std::u32string letters = toCodePoints(text);
  const auto isLetter = [&](char32_t letter) { return unicode.isLetter(letter); };
  return letters.size() <= limits::kMaxWordLength && std::ranges::any_of(letters, isLetter) &&
         std::ranges::all_of(letters, [&](char32_t letter) {
           return isLetter(letter) || std::u32string_view(U"'’-\u200C\u200D").contains(letter);
         });
}

PromptFilter::PromptFilter(const Lexicon* lexicon, std::string_view blocklist,
                           const Unicode& unicode)
    : lexicon_(lexicon), unicode_(unicode) {
  for (const std::string_view line : splitLines(blocklist)) {
    for (const std::string_view word : splitTokens(stripComment(line))) {
      (word.ends_with('*') ? blockedPrefixes_ : blockedWords_)
          .push_back(normalizeToken(word, unicode));
    }
  }
  std::erase(blockedPrefixes_, U"");
  std::ranges::sort(blockedWords_);
}

bool PromptFilter::allows(std::string_view text) const {
  const auto isOffensive = [&](const std::u32string& word) {
    const auto hasPrefix = [&](const std::u32string& prefix) { return word.starts_with(prefix); };
    if (std::ranges::binary_search(blockedWords_, word) ||
        std::ranges::any_of(blockedPrefixes_, hasPrefix))
      return true;
    return lexicon_ != nullptr &&
           std::ranges::any_of(lexicon_->findWordsByPath(word), [&](WordId wordId) {
             return lexicon_->profanity(wordId) != ProfanityLevel::kNone &&
                    lexicon_->foldedSpelling(wordId) == toUtf8(word);
           });
  };
  // Also check each part of a hyphenated compound, and words separated only by punctuation.
  std::u32string letters = foldText(text, unicode_);
  const auto isWordSeparator = [&](char32_t letter) {
    return letter == U'-' || (!unicode_.isLetter(letter) && !isOptionalLetter(letter));
  };
  std::ranges::replace_if(letters, isWordSeparator, U' ');
  const std::string words = toUtf8(letters);
  return std::ranges::none_of(splitTokens(words), [&](std::string_view token) {
    return isOffensive(normalizeToken(token, unicode_));
  });
}

PromptSet makeWordPromptSet(const Lexicon& lexicon, const PromptFilter& filter) {
  PromptSet set{false,
                lexicon.metadata().language,
                "The commonest words of the lexicon",
                lexicon.metadata().notice,
                {}};
  const WordSampler sampler(std::shared_ptr<const Lexicon>(std::shared_ptr<void>(), &lexicon));
  std::set<std::string> seen;
  for (const WordId word : sampler.getMostFrequentWords(lexicon.size())) {
    if (set.items.size() == kMaxPromptSetWordCount) break;
    if (lexicon.isAcronym(word) || !filter.allows(lexicon.spelling(word))) continue;
    if (seen.insert(lexicon.foldedSpelling(word)).second)
      set.items.emplace_back(lexicon.spelling(word));
  }
  return set;
}

}  // namespace anyswipe
