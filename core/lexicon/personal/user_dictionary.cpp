#include "core/lexicon/personal/user_dictionary.h"

#include <algorithm>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/text/last_words.h"

namespace anyswipe {
namespace {

constexpr std::uint32_t kMaxUseCount = 1'000'000;
// The single-word bonus is small, because a user's most used words already have high frequencies.
constexpr float kWordBonus = 1;
constexpr float kPairBonus = UserDictionary::kMaxBonus - kWordBonus;
// A new word starts at the frequency of "umbrella", and approaches that of "garden" with use.
constexpr float kNewWordFrequency = 100;
constexpr float kMaxFrequencyIncrease = 30;

/// Maps `count` to [0, 1), with 0.5 at a count of 2.
float saturateCount(std::uint32_t count) {
  return static_cast<float>(count) / static_cast<float>(count + 2);
}

std::string makePairKey(std::string_view previousWord, std::string_view spelling) {
  return std::string(previousWord).append(" ").append(spelling);
}

/// Returns `json[field]`. Throws an Error unless it is an array of [string, count] pairs.
const Json& requireUsageArray(const Json& json, const char* field) {
  const auto isValidUsage = [](const Json& usage) {
    return usage.is_array() && usage.size() == 2 && usage[0].is_string() &&
           usage[1].is_number_unsigned() && usage[1] >= 1 && usage[1] <= kMaxUseCount;
  };
  if (!json.contains(field) || !json[field].is_array() ||
      !std::ranges::all_of(json[field], isValidUsage)) {
    throw Error(formatCompact(
        "the profile's \"{}\" must be an array of [string, count] pairs, such as [[\"hello\", 3]]",
        field));
  }
  return json[field];
}

}  // namespace

void UserDictionary::learn(std::string_view word, std::string_view textBeforeCaret,
                           const Unicode& unicode) {
  checkSpelling(word);
  const std::string spelling = unicode.compose(word);
  checkSpelling(spelling);  // Unicode normalization expands a few letters.
  const std::string previousWord = getLastWord(textBeforeCaret, unicode);
  recordUsage(words_, kMaxWordCount, spelling, 1);
  if (!previousWord.empty())
    recordUsage(pairs_, kMaxPairCount, makePairKey(previousWord, spelling), 1);
}

void UserDictionary::forget(std::string_view word, const Unicode& unicode) {
  checkSpelling(word);
  const std::string spelling = unicode.compose(word);
  const std::string pairPrefix = makePairKey(getLastWord(spelling + ' ', unicode), "");
  words_.erase(spelling);
  std::erase_if(pairs_, [&](const auto& pair) {
    return pair.first.starts_with(pairPrefix) || pair.first.ends_with(makePairKey("", spelling));
  });
}

std::vector<LearntWord> UserDictionary::listWords() const {
  std::map<std::uint64_t, LearntWord, std::greater<>> byLastUse;
  for (const auto& [word, usage] : words_) byLastUse[usage.lastUseTime] = {word, usage.count};
  std::vector<LearntWord> words;
  words.reserve(byLastUse.size());
  for (const auto& [time, word] : byLastUse) words.push_back(word);
  return words;
}

std::vector<std::string_view> UserDictionary::listSentenceStartOnlyWords() const {
  std::vector<std::string_view> spellings = listWordsAfter(kSentenceStart);
  std::erase_if(spellings, [&](std::string_view spelling) {
    return words_.find(spelling)->second.count >
           pairs_.at(makePairKey(kSentenceStart, spelling)).count;
  });
  return spellings;
}

std::vector<std::string_view> UserDictionary::listWordsAfter(std::string_view previousWord) const {
  const std::string prefix = makePairKey(previousWord, "");
  std::vector<std::string_view> spellings;
  for (auto pair = pairs_.lower_bound(prefix);
       pair != pairs_.end() && pair->first.starts_with(prefix); ++pair) {
    const auto word = words_.find(std::string_view(pair->first).substr(prefix.size()));
    if (word != words_.end()) spellings.emplace_back(word->first);
  }
  return spellings;
}

void UserDictionary::recordUsage(UsageMap& usageMap, std::size_t capacity, std::string key,
                                 std::uint32_t count) {
  Usage& usage = usageMap[std::move(key)];
  usage = {.count = std::min(usage.count + count, kMaxUseCount), .lastUseTime = ++logicalClock_};
  if (usageMap.size() <= capacity) return;

  // Evict the least recently used 10% at once, so that the amortized cost per use is constant.
  std::vector<std::uint64_t> lastUseTimes;
  for (const auto& [text, other] : usageMap) lastUseTimes.push_back(other.lastUseTime);
  const auto oldestRetained = lastUseTimes.begin() + static_cast<std::ptrdiff_t>(capacity / 10);
  std::ranges::nth_element(lastUseTimes, oldestRetained);
  std::erase_if(usageMap,
                [&](const auto& item) { return item.second.lastUseTime < *oldestRetained; });
}

float UserDictionary::computeBonus(std::string_view previousWord, std::string_view spelling) const {
  const auto word = words_.find(spelling);
  if (word == words_.end()) return 0;
  const auto pair = pairs_.find(makePairKey(previousWord, spelling));
  return kWordBonus * saturateCount(word->second.count) +
         (pair == pairs_.end() ? 0 : kPairBonus * saturateCount(pair->second.count));
}

std::vector<WordEntry> UserDictionary::toLexiconEntries() const {
  std::vector<WordEntry> entries;
  for (const auto& [spelling, usage] : words_) {
    const float frequency =
        kNewWordFrequency + kMaxFrequencyIncrease * saturateCount(usage.count - 1);
    entries.push_back({.spelling = spelling, .frequency = static_cast<std::uint8_t>(frequency)});
  }
  return entries;
}

Json UserDictionary::toJson() const {
  // Least recently used first, so that the array order preserves the eviction order.
  const auto toUsageArray = [](const UsageMap& usageMap) {
    std::map<std::uint64_t, Json> byLastUse;
    for (const auto& [text, usage] : usageMap)
      byLastUse[usage.lastUseTime] = Json::array({text, usage.count});
    Json list = Json::array();
    for (auto& [time, item] : byLastUse) list.push_back(std::move(item));
    return list;
  };
  return {{"words", toUsageArray(words_)}, {"pairs", toUsageArray(pairs_)}};
}

UserDictionary UserDictionary::fromJson(const Json& json) {
  UserDictionary dictionary;
  for (const Json& usage : requireUsageArray(json, "words")) {
    checkSpelling(usage[0].get_ref<const std::string&>());
    dictionary.recordUsage(dictionary.words_, kMaxWordCount, usage[0], usage[1]);
  }
  for (const Json& usage : requireUsageArray(json, "pairs")) {
    dictionary.recordUsage(dictionary.pairs_, kMaxPairCount, usage[0], usage[1]);
  }
  return dictionary;
}

}  // namespace anyswipe
