#include "core/corpus/prompts/prompt_choice.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/corpus/distance.h"
#include "core/corpus/evaluation/matching.h"
#include "core/simulation/random.h"
#include "core/text/letters.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::size_t kWordsPerPrompt = 6;
constexpr std::size_t kMaxConfusableWordCount = 4;
/// In the units of a row's "distance". Words whose paths are closer than this are confusable.
constexpr double kConfusableDistance = 28;
/// In key pitches: confusable words start and end on the same key or on adjacent keys.
constexpr float kMaxEndpointDistance = 1.3F;
/// Bounds the search on a layout that has very few confusable words.
constexpr std::size_t kMaxTriedWordCount = 400;
constexpr std::size_t kMaxSampledItemCount = 2000;

/// Returns the item indices in a random order that is biased toward items with fewer swipes.
std::vector<std::size_t> orderByCoverage(const PromptSet& set, const PromptRequest& request) {
  Random random(request.seed);
  std::vector<std::pair<double, std::size_t>> priorities;
  for (std::size_t item = 0; item < set.items.size(); ++item) {
    const auto found = request.swipeCounts.find(item);
    const double swipeCount =
        found == request.swipeCounts.end() ? 0 : static_cast<double>(found->second);
    const double swipesPerWord =
        swipeCount == 0
            ? 0
            : swipeCount / static_cast<double>(std::ranges::count(set.items[item], ' ') + 1);
    priorities.emplace_back(swipesPerWord + 1.5 * random.uniform(), item);
  }
  std::ranges::sort(priorities);
  std::vector<std::size_t> order;
  order.reserve(priorities.size());
  for (const auto& [priority, item] : priorities) order.push_back(item);
  return order;
}

class PromptChooser {
 public:
  PromptChooser(const PromptSet& set, const Layout& layout, const Unicode& unicode)
      : set_(set), layout_(layout), unicode_(unicode) {}

  [[nodiscard]] bool canSpell(std::size_t item) const {
    const auto tokens = splitTokens(set_.items[item]);
    return !tokens.empty() && std::ranges::all_of(tokens, [&](std::string_view token) {
      return computeTokenKeyPath(token, layout_, unicode_).has_value();
    });
  }

  [[nodiscard]] Prompt makePrompt(std::vector<std::size_t> items) const {
    Prompt prompt{std::move(items), {}};
    for (const std::size_t item : prompt.items) {
      for (const std::string_view token : splitTokens(set_.items[item]))
        prompt.words.emplace_back(token);
    }
    return prompt;
  }

  /// Returns `item`, followed by the confusable words whose paths are closest to its path.
  std::vector<std::size_t> findConfusableWords(std::size_t item) {
    for (std::size_t next = keyPaths_.size(); next < set_.items.size(); ++next) {
      keyPaths_.push_back(
          computeTokenKeyPath(set_.items[next], layout_, unicode_).value_or(KeyPath()));
    }
    const KeyPath& keyPath = keyPaths_[item];
    std::vector<std::pair<double, std::size_t>> confusables;
    for (std::size_t other = 0; other < keyPaths_.size() && keyPath.size() > 1; ++other) {
      const KeyPath& otherPath = keyPaths_[other];
      if (other == item || otherPath.size() < 2 ||
          distance(otherPath.front().position, keyPath.front().position) > kMaxEndpointDistance ||
          distance(otherPath.back().position, keyPath.back().position) > kMaxEndpointDistance) {
        continue;
      }
      const double pathGap = computeDtwDistance(toPolyline(keyPath), toPolyline(otherPath));
      if (pathGap < kConfusableDistance) confusables.emplace_back(pathGap, other);
    }
    std::ranges::sort(confusables);
    std::vector<std::size_t> items{item};
    for (const auto& [pathGap, other] : confusables) {
      if (items.size() <= kMaxConfusableWordCount) items.push_back(other);
    }
    return items;
  }

  [[nodiscard]] std::string findMissingLetters() const {
    std::map<char32_t, int> letterCounts;
    for (std::size_t item = 0; item < std::min(set_.items.size(), kMaxSampledItemCount); ++item) {
      for (const std::string_view token : splitTokens(set_.items[item])) {
        for (const char32_t letter : normalizeToken(token, unicode_)) ++letterCounts[letter];
      }
    }
    std::u32string missing;
    for (const auto& [letter, count] : letterCounts) {
      if (!isSkippable(letter, unicode_) &&
          !computeTokenKeyPath(toUtf8({&letter, 1}), layout_, unicode_))
        missing += letter;
    }
    std::ranges::stable_sort(missing, std::greater(),
                             [&](char32_t letter) { return letterCounts[letter]; });
    return toUtf8(missing);
  }

 private:
  const PromptSet& set_;
  const Layout& layout_;
  const Unicode& unicode_;
  std::vector<KeyPath> keyPaths_;
};

}  // namespace

PromptChoice choosePrompts(const PromptSet& set, const Layout& layout, const PromptRequest& request,
                           const Unicode& unicode) {
  PromptChooser chooser(set, layout, unicode);
  const bool groupsConfusables = request.groupsConfusableWords && !set.isSentences;
  PromptChoice choice;
  std::set<std::size_t> used;
  std::vector<std::size_t> items;
  std::size_t spellableCount = 0;
  for (const std::size_t item : orderByCoverage(set, request)) {
    if (choice.prompts.size() >= request.count ||
        (groupsConfusables && spellableCount > kMaxTriedWordCount))
      break;
    if (used.contains(item) || !chooser.canSpell(item)) continue;
    ++spellableCount;
    if (groupsConfusables) {
      const std::vector<std::size_t> confusables = chooser.findConfusableWords(item);
      used.insert(confusables.begin(), confusables.end());
      if (confusables.size() > 1) choice.prompts.push_back(chooser.makePrompt(confusables));
      continue;
    }
    items.push_back(item);
    if (set.isSentences || items.size() == kWordsPerPrompt) {
      choice.prompts.push_back(chooser.makePrompt(std::exchange(items, {})));
    }
  }
  if (!items.empty()) choice.prompts.push_back(chooser.makePrompt(items));
  if (spellableCount == 0) choice.missingLetters = chooser.findMissingLetters();
  return choice;
}

}  // namespace anyswipe
