#include "collector/study/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "collector/base/crypto.h"
#include "collector/base/nullable_json.h"
#include "core/corpus/distance.h"
#include "core/corpus/prompts/prompt_set.h"
#include "core/corpus/text_entry/presented_text.h"
#include "core/simulation/random.h"
#include "core/text/plain_text.h"
#include "native/assets.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::collector {
namespace {

constexpr std::size_t kWordsPerPhrase = 5;
/// Rarer words would test spelling more than the layout.
constexpr std::size_t kPhraseVocabularySize = 3000;

/// std::shuffle differs between standard libraries, and a schedule must survive an upgrade.
template <class Item>
void shuffleItems(std::span<Item> items, Random& random) {
  for (std::size_t i = items.size(); i > 1; --i) {
    std::swap(items[i - 1], items[random.uniformIndex(i)]);
  }
}

/// Samples the phrases of one language. Every layout of that language can spell each of them, so
/// that no condition gets easier ones.
class PhraseSampler {
 public:
  PhraseSampler(const StudySettings& study, std::string language)
      : design_(*study.design), language_(std::move(language)) {
    for (std::size_t i = 0; i < design_.conditions.size(); ++i) {
      if (design_.conditions[i].language != language_) continue;
      layouts_.push_back(&study.layouts[study.conditionLayoutIndices[i]]);
    }
  }

  [[nodiscard]] std::size_t getRequiredCount() const {
    return layouts_.size() * (design_.practiceCount + design_.blockCount * design_.phraseCount);
  }

  /// Returns up to getRequiredCount() distinct phrases from the sets of `kind`. A later set is used
  /// only if the earlier ones have too few.
  [[nodiscard]] std::vector<Json> samplePhrases(std::span<const PromptDocument> documents,
                                                std::string_view kind, Random& random) const {
    std::vector<Json> phrases;
    std::set<std::string> texts;
    for (const PromptDocument& document : documents) {
      if (document.language != language_ || document.kind != kind) continue;
      const PromptSet set = readPromptSet(document.text);
      const std::string version = sha256Hex(document.text);
      std::vector<std::size_t> indices(std::from_range, std::views::iota(0UZ, set.items.size()));
      if (!set.isSentences) indices.resize(std::min(indices.size(), kPhraseVocabularySize));
      shuffleItems(std::span(indices), random);

      std::vector<std::size_t> items;
      std::string text;
      for (const std::size_t index : indices) {
        if (phrases.size() == getRequiredCount()) return phrases;
        if (!canSpell(set.items[index])) continue;
        items.push_back(index);
        (text += text.empty() ? "" : " ") += set.items[index];
        if (!set.isSentences && items.size() < kWordsPerPhrase) continue;
        if (design_.isTranscription) text = makePresentedText(text, nativeUnicode(), language_);
        if (texts.insert(text).second) {
          phrases.push_back({{"set", version}, {"items", items}, {"text", text}});
        }
        items.clear();
        text.clear();
      }
    }
    return phrases;
  }

 private:
  [[nodiscard]] bool canSpell(std::string_view item) const {
    return std::ranges::all_of(splitTokens(item), [&](std::string_view token) {
      return std::ranges::all_of(layouts_, [&](const Layout* layout) {
        return computeTokenKeyPath(token, *layout, nativeUnicode()).has_value();
      });
    });
  }

  const StudyDesign& design_;
  std::string language_;
  std::vector<const Layout*> layouts_;
};

std::vector<Json> selectPhrases(const StudySettings& study, const std::string& language,
                                std::span<const PromptDocument> sets, Random& random,
                                std::vector<std::string>& warnings) {
  const PhraseSampler sampler(study, language);
  std::vector<Json> phrases = sampler.samplePhrases(sets, "sentences", random);
  if (phrases.empty()) phrases = sampler.samplePhrases(sets, "words", random);
  if (phrases.empty()) {
    throw Error(fmt::format(
        R"(no prompt in "{}" can be spelled on all of the conditions' layouts of that language: )"
        R"(change a condition's "layout" or "language", or add a file under "prompts")",
        language));
  }
  if (phrases.size() < sampler.getRequiredCount()) {
    warnings.push_back(fmt::format(
        R"(each participant needs {} phrases in "{}", but the layouts can spell only {}, so )"
        R"(phrases repeat: add a file under "prompts")",
        sampler.getRequiredCount(), language, phrases.size()));
  }
  return phrases;
}

/// Throws an Error if the keyboard has no lexicon for `language`. ISO 639's private-use codes get a
/// warning, because their studies are for clients other than the donation page.
void checkLexicon(const std::string& language, std::vector<std::string>& warnings) {
  if (kLexicons.find(language) || kLexicons.find(stripRegionSubtag(language))) return;
  const std::string cause = fmt::format(
      R"(there is no lexicon for "{}", so the transcription task cannot decode its swipes)",
      language);
  const bool isPrivateUse = language.size() == 3 && language >= "qaa" && language <= "qtz";
  if (!isPrivateUse) throw Error(cause + R"(: change the language, or use "task: donation")");
  warnings.push_back(cause);
}

/// A language's phrases, as a range of the schedule's "phrases".
struct PhraseRange {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::size_t usedCount = 0;
};

/// Phrases go with the position in the order, so over a Latin square every condition gets the same
/// ones. They are shuffled for each order, so that a block's mean depends less on its phrases.
Json scheduleOrder(const StudyDesign& design, const ConditionOrder& order,
                   std::map<std::string, PhraseRange> ranges, Random& random) {
  Json steps = Json::array();
  for (const std::size_t conditionIndex : order) {
    PhraseRange& range = ranges.at(design.conditions[conditionIndex].language);
    const auto takePhrases = [&](std::size_t count) {
      std::vector<std::size_t> indices(count);
      for (std::size_t& index : indices) index = range.offset + range.usedCount++ % range.size;
      return indices;
    };
    std::vector<std::vector<std::size_t>> blocks{takePhrases(design.practiceCount)};
    std::vector<std::size_t> measured = takePhrases(design.blockCount * design.phraseCount);
    shuffleItems(std::span(measured), random);
    for (const auto block : std::views::chunk(measured, design.phraseCount)) {
      blocks.emplace_back(block.begin(), block.end());
    }
    steps.push_back({{"condition", conditionIndex}, {"blocks", blocks}});
  }
  return steps;
}

}  // namespace

Json buildSchedule(const StudySettings& study, std::span<const PromptDocument> sets,
                   std::vector<std::string>& warnings) {
  const StudyDesign& design = *study.design;
  Json schedule{{"id", design.computeId()}, {"task", design.getTaskName()}};
  for (std::size_t i = 0; i < design.conditions.size(); ++i) {
    const Condition& condition = design.conditions[i];
    schedule["conditions"].push_back({{"name", condition.name},
                                      {"layout", study.conditionLayoutIndices[i]},
                                      {"language", condition.language},
                                      {"board_width", toNullableJson(condition.boardWidth)},
                                      {"board_height", toNullableJson(condition.boardHeight)}});
  }

  Random random(1);
  std::map<std::string, PhraseRange> ranges;
  for (const std::string& language : study.languages) {
    if (design.isTranscription) checkLexicon(language, warnings);
    std::vector<Json> phrases = selectPhrases(study, language, sets, random, warnings);
    ranges[language] = {schedule["phrases"].size(), phrases.size()};
    for (Json& phrase : phrases) schedule["phrases"].push_back(std::move(phrase));
  }
  for (const ConditionOrder& order : design.listOrders()) {
    schedule["orders"].push_back(scheduleOrder(design, order, ranges, random));
  }
  return schedule;
}

}  // namespace anyswipe::collector
