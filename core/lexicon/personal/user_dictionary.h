#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/lexicon/lexicon.h"
#include "core/lexicon/personal/learnt_word.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// The words and word pairs that one user has typed, in any language. When full, it evicts the
/// least recently used entries.
class UserDictionary {
 public:
  static constexpr std::size_t kMaxWordCount = 5'000;
  static constexpr std::size_t kMaxPairCount = 20'000;
  /// In nats. Small enough that an unambiguous swipe outweighs the bonus.
  static constexpr float kMaxBonus = 3;

  /// Records one use of `word`, in the spelling in which it should be suggested.
  void learn(std::string_view word, std::string_view textBeforeCaret, const Unicode& unicode);
  /// Removes `word` and every pair that contains it.
  void forget(std::string_view word, const Unicode& unicode);

  /// Returns the words, most recently used first.
  [[nodiscard]] std::vector<LearntWord> listWords() const;
  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] bool contains(std::string_view spelling) const { return words_.contains(spelling); }
  /// Returns the words that have been used only at the start of a sentence. The views are valid
  /// until the dictionary is modified.
  [[nodiscard]] std::vector<std::string_view> listSentenceStartOnlyWords() const;
  /// Returns the words that have followed `previousWord`, a result of getLastWord(). The views are
  /// valid until the dictionary is modified.
  [[nodiscard]] std::vector<std::string_view> listWordsAfter(std::string_view previousWord) const;
  /// Returns a score in nats, from 0 for an unknown `spelling` up to kMaxBonus. `previousWord` is
  /// the last word before the caret, as parsed by last_words.h; if it is empty, there is no pair
  /// bonus.
  [[nodiscard]] float computeBonus(std::string_view previousWord, std::string_view spelling) const;
  /// Returns every word, with the frequency to use if the main lexicon lacks it.
  [[nodiscard]] std::vector<WordEntry> toLexiconEntries() const;

  [[nodiscard]] Json toJson() const;
  static UserDictionary fromJson(const Json& json);

 private:
  struct Usage {
    std::uint32_t count = 0;
    /// The value of `logicalClock_` at the most recent use.
    std::uint64_t lastUseTime = 0;
  };
  using UsageMap = std::map<std::string, Usage, std::less<>>;

  void recordUsage(UsageMap& usageMap, std::size_t capacity, std::string key, std::uint32_t count);

  UsageMap words_;
  UsageMap pairs_;  // keyed by the previous word, a space and the spelling
  std::uint64_t logicalClock_ = 0;
};

}  // namespace anyswipe
